#!/bin/bash
# -fauto-profile, with samples drawn from a real run and put through create_gcov.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

source=$inputs/sampled.c

# sample PERIOD: of a build at -O3, which unrolls the loop of six trips and so hides five of them.
sample() {
    "$root/bench/sample" --gcc "$GCC" --period "$1" -o "$1.afdo" ./plain
}

# build PERIOD KEYS OPTION...
build() {
    rm -rf reports
    with "$2" "$GCC" -O2 -fchecking "-fauto-profile=$1.afdo" "${@:3}" "$source" -o built
}

runs_alike() {
    build "$@" && ./built | cmp - wanted.txt
}

# share MARK LOW HIGH: of the branch on the marked line, the rarer arm's share of the counts.
share() {
    local line
    line=$(grep -n "/\* $1 \*/" "$source" | cut -d: -f1)
    jq -se --argjson line "$line" --argjson low "$2" --argjson high "$3" \
        'map(select(.runs and .line == $line) | (.counts | min) / .runs) | debug |
        length == 1 and .[0] >= $low and .[0] <= $high' reports/*
}

# Prints how many blocks GCC's own dump shows to be unbalanced in the final code.
unbalanced() {
    build 10 "$1" -fdump-rtl-alignments-blocks-details=blocks.txt &&
        "$BUILD/unbalanced" blocks.txt | cut -d' ' -f2
}

balances() {
    [[ $(unbalanced "") == 0 && $(unbalanced repair=off) -gt 0 ]]
}

same_code() {
    build 10 "" -S && mv built quiet.s && build 10 "report=reports verify" -S && cmp built quiet.s
}

observes() {
    "$GCC" -O2 -fchecking -fauto-profile=10.afdo -S "$source" -o alone.s &&
        build 10 "observe report=reports" -S && cmp built alone.s
}

makes_portable_profile() {
    "$ODDS" profile reports -o sampled.odds && rm -r reports &&
        with "profile=sampled.odds report=reports" "$GCC" -O2 -fchecking "$source" -o built &&
        jq -se 'any(.portable == "exact" and .in == "one_in_five")' reports/*
}

"$GCC" -O3 -g -gdwarf-4 "$source" -o plain && ./plain >wanted.txt
check "dense samples are made" sample 10
check "sparse samples are made" sample 20000

check "same output" runs_alike 10 "report=reports verify=error"
check "a branch gets its sampled share" share FIFTH 0.17 0.23
check "a known trip count overrules samples" share SIX 0.1424 0.1434
check "an unknown trip count follows them" share SOME 0.2 0.3
check "an arm without samples is rare" share NEVER 0 0.05
check "the report makes a portable profile" makes_portable_profile
check "nothing stays unbalanced, unless repair is off" balances
check "reporting leaves the code alone" same_code
check "observe changes nothing" observes
check "same output from sparse samples" runs_alike 20000 verify=error
check "same output with -O3 -fcompare-debug" runs_alike 10 verify=error -O3 -fcompare-debug
check "same output with LTO" runs_alike 10 "" -flto
check "same output without prediction" runs_alike 10 "predict=off verify=error"
check "same output without repair" runs_alike 20000 repair=off
