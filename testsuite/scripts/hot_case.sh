#!/bin/bash
# Testing a switch's hinted or measured case first must never change what a program does.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

source=$inputs/hot_cases.c
"$GCC" -O0 "$source" -o plain && ./plain >wanted.txt

# runs_alike KEYS OPTION...
runs_alike() {
    with "$1" "$GCC" -fchecking "${@:2}" "$source" -o rewritten && ./rewritten | cmp - wanted.txt
}

# rewrites COUNT KEYS OPTION...: so many switches have a test ahead of them.
rewrites() {
    with "$2" "$GCC" "${@:3}" -S "$source" -fopt-info-optimized-optall=info.txt &&
        [[ $(grep -c 'tested ahead of its switch' info.txt) == "$1" ]]
    local status=$?
    rm -f info.txt
    return $status
}

keeps_checksums() {
    with "" "$GCC" -O2 -fprofile-generate "$source" -o trained && ./trained >trained.txt &&
        cmp trained.txt wanted.txt &&
        silent "$GCC" -O2 -fprofile-use -Werror=missing-profile "$source" -o trained
}

# Builds measured_cases.c, whose case 77 has 80% in one switch and 60% in the other.
measured() {
    with "$1" "$GCC" -O2 -fchecking "${@:2}" -c "$inputs/measured_cases.c" -o measured.o \
        -save-temps &&
        "$GCC" "${@:2}" measured.o -o measured && ./measured | cmp - measured.txt
}

# tests_first COUNT FUNCTION: so many comparisons with 77 are in its assembly.
tests_first() {
    [[ $(sed -n "/^$2:/,/\.size/p" measured.s | grep -c 'cmp.*[$# ]77\b') == "$1" ]]
}

# hoists COUNT KEYS OPTION...
hoists() {
    measured "${@:2}" && tests_first "$1" mostly && tests_first 0 often
}

for options in -O1 -O2 -O3 "-O2 -g -fcompare-debug" "-O2 -flto" "-O2 -fno-jump-tables"; do
    # shellcheck disable=SC2086 # several words
    check "same output with $options" runs_alike "" $options
done
check "same output without repair" runs_alike repair=off -O2
check "every switch is rewritten" rewrites 11 "" -O2
check "none under observe" rewrites 0 "observe warn=hints" -O2
check "none at -Os" rewrites 0 "" -Os
check "a profile made with the plugin fits a build without it" keeps_checksums

"$GCC" "$inputs/measured_cases.c" -o plain && ./plain >measured.txt
check "no test without a profile" hoists 0 "" -fprofile-generate
check "none by GCC's own feedback" hoists 0 observe -fprofile-use
check "a case that feedback shows to dominate is tested first" hoists 1 report=reports -fprofile-use
"$ODDS" profile reports -o measured.odds
check "so is one that a portable profile does" hoists 1 profile=measured.odds
