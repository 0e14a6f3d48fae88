#!/bin/bash
# odds.h: connecting, asking, updating and registering. sizes.sh has the size levels.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/clients.sh
source "$testsuite/lib/clients.sh"

train || exit
last="at=rtl-alignments"

# parts KEYS PATTERN..., and the same for trained.c.
parts() { on_parts "$1" && heard "${@:2}"; }
trained() { on_trained "$1" && heard "${@:2}"; }

# GCC starts plugins in an order that depends on their names.
connects_under_any_name() {
    for name in a b c d e f zz; do
        cp probe.so "$name.so"
        local client=("-fplugin=./$name.so" "-fplugin-arg-$name-events")
        says "^estimated by_guess" "$GCC" -O2 -S "$sources/parts.c" "${client[@]}" "-fplugin=$PLUGIN" &&
            says "^estimated by_guess" with "" "$GCC" -O2 -S "$sources/parts.c" "${client[@]}" || return
    done
}

stands_alone() {
    "$1" -x "$2" "-std=$3" -pedantic -Wall -Wextra -Werror -fsyntax-only "$root/passes/odds.h"
}

same_code() {
    with "" "$GCC" -O2 -S "$sources/parts.c" -o alone.s &&
        on_parts "events near=counted at=estimated show at=inlined show $last show" >/dev/null &&
        cmp alone.s out.s
}

cc -shared -fPIC -DODDS_API_VERSION=99 "-I$root" "$testsuite/plugins/probe.c" -o needy.so
check "the header is C99" stands_alone "$GCC" c c99
check "the header is C++11" stands_alone "$GXX" c++ c++11
check "either order of loading" connects_under_any_name
check "odds is absent" refuses "^probe: error: .*needs the odds plugin.*-fplugin=" \
    "$GCC" -fplugin=./probe.so -S "$sources/parts.c"
check "odds is too old" refuses "^needy: error: .*needs version 99 .*has version 1" \
    with "" "$GCC" -fplugin=./needy.so -S "$sources/parts.c"
check "odds is disabled" silent on_parts "odds:disable events"
check "a function that is skipped" parts "odds:only=by_hint events" "^estimated by_hint"
check "has no events" test "$(grep -c ^estimated heard.txt)" = 1
check "asking changes no code" same_code

for moment in at=estimated:gimple at=inlined:gimple $last:rtl; do
    at=${moment%:*}
    check "a guess, $at" parts "$at near=guessed show" "^in by_guess, ${moment#*:}" \
        "^probability 0\.[0-9]+ guessed guess" "^reason learned .* heeded" "^count .* local guess"
    check "a hint, $at" parts "$at near=hinted show" "^probability 0.03 guessed hint" \
        "^reason hint 0.03 heeded" "^reason learned .* overruled" "^frequency 0.03 "
    check "feedback, $at" trained "$at near=quarter show" "^entries 1000 [a-z]+ feedback" \
        "^probability 0.25 [a-z]+ feedback" "^reason feedback 0.25" "^frequency 0.25 " \
        "^count 250 [a-z]+ feedback"
done
check "the heuristics of classic" parts "odds:predict=classic at=estimated near=guessed show" \
    "^reason pointer 0.66 heeded" "^reason call 0.35 heeded"
check "GCC's own guess has no reasons" parts "odds:observe at=estimated near=guessed show" \
    "^probability .* guess"
check "and none is made up" test "$(grep -c ^reason heard.txt)" = 0
check "a case of a switch" parts "odds:predict=classic at=estimated near=first_case show" \
    "^reason call 0.35 heeded"
check "a counted loop" parts "at=estimated near=counted show" "^bound 501 precise proof" \
    "^likely 501 " "^trips 501 precise proof" "^finite 1 unroll 0" "^reason known_trips 0.99 heeded"
check "a loop's requests" parts "at=estimated near=asked show" "unroll 3 vectorize 0 independent 1" \
    "^trips [0-9.]+ guessed guess"
check "a measured loop" trained "at=estimated near=in_loop show" "^trips 801 precise feedback"
check "a function that never ran" trained "at=estimated near=in_unrun show" \
    "^entries 0 precise feedback" "^count 0 precise feedback" "^probability 0\.[0-9]+ guessed guess"
check "histograms" on_trained "at=estimated near=in_values show"
check "of targets, divisors and sizes" heard \
    "^histogram 0: [0-9]+ target x1000 of 1000 feedback" "^histogram 1: 7 - x1000 of 1000" \
    "^histogram 4: 24 - x1000 of 1000"

with report=recorded "$GCC" -O2 -fprofile-use -S "$sources/trained.c" &&
    "$ODDS" profile recorded -o trained.odds >/dev/null
"$GCC" -O2 -g -gdwarf-4 "$sources/trained.c" -o plain &&
    "$root/bench/sample" --gcc "$GCC" -o trained.afdo plain
# from OPTION KEYS PATTERN...: trained.c, with counts from elsewhere.
from() {
    probed "$2" -g "$1" -S "$sources/trained.c" | tee heard.txt && heard "${@:3}"
}
portable=-fplugin-arg-odds-profile=trained.odds sampled=-fauto-profile=trained.afdo
for at in at=estimated $last; do
    check "a portable profile, $at" from $portable "$at near=quarter show" \
        "^entries 1000 [a-z]+ portable" "^probability 0.25 [a-z]+ portable" "^reason portable 0.25"
    check "samples, $at" from $sampled "$at near=quarter show" "^entries [0-9.e+]+ [a-z]+ samples" \
        "^probability 0.[23][0-9]* [a-z]+ samples" "^reason samples"
    check "which are told of once" test "$(grep -c '^in step' heard.txt)" = 1
done
check "a portable profile's histograms" from $portable "at=estimated near=in_values show" \
    "^histogram 0: .* target x1000 of 1000 portable" "^histogram 1: 7 - x1000 of 1000 portable"
for option in $portable $sampled; do
    check "a change under $option" from "$option" "at=estimated near=quarter function=max $last show" \
        "^function: done" "^block is max"
done

cat >small.c <<'END'
void simd(float *a, int n)
{
#pragma omp simd
    for (int i = 0; i < n; i++)
        a[i] = __builtin_cbrtf(a[i]);
}
void forever(void);
void endless(volatile int *p) { while (*p) forever(); }
static __attribute__((noinline)) void put(int *to, const int *from) { to[1] = from[2]; }
void puts_twice(int *a, int *b) { put(a, b); put(b, a); }
END
small() { probed "$1" -fopenmp-simd -fno-ipa-sra -S small.c | tee heard.txt && heard "${@:2}"; }
check "a request to vectorise" small "at=estimated near=cbrtf show" "vectorize 1"
check "a loop that may not end" small "at=estimated near=forever show" "^finite 0" "^bound 0 unknown"
check "a callee's effects" small "at=inlined near=put show" "^loads: 1\+64/32$" \
    "^stores: 0\+32/32$" "^parameter 0 clobbered"

check "calls by the call graph" parts "at=inlined near=always show" "^calls 2 guessed guess"
check "and by feedback" trained "at=inlined near=quarter show" "^calls 1000 precise feedback"

at_the_link() {
    probed "" -flto -c "$sources/parts.c" &&
        probed "$1" -flto -shared -fPIC parts.o -o parts.so | tee heard.txt && heard "${@:2}"
}
check "at the link" at_the_link "at=inlined near=hinted show" "^probability 0.03 guessed hint" \
    "^reason hint 0.03"

# In GCC's own last dump, the call runs so often for each entry, and all counts add up.
dumped() {
    local dump
    dump=$(echo ./*r.alignments) && ! grep "Invalid sum" "$dump" &&
        awk -v "name=$1" -v "callee=(\"$2\")" -v "wanted=$3" '
            $2 == "Function" { inside = $3 == name; entry = 0 }
            inside && /^;; +basic block/ { sub(/.*count /, ""); count = $1; entry = entry ? entry : count }
            inside && entry && /call_insn/ && index($0, callee) { share += count / entry }
            END { print share; exit !(share > 0.99 * wanted && share < 1.01 * wanted) }' "$dump"
}

updates() {
    rm -f ./*r.alignments
    "$1" "$2 near=$4 probability=$5 $last show" -fdump-rtl-alignments-blocks-details &&
        heard "^probability: done" "^probability $5 [a-z]+ client" "^reason client" && dumped "${@:3}"
}

for at in estimated inlined tree-pre rtl-cse1 rtl-ira; do
    check "an update at $at" updates on_parts "at=$at" by_guess guessed 0.125
    check "overrules a hint at $at" updates on_parts "at=$at" by_hint hinted 0.75
done
check "an update of measured counts" updates on_trained at=estimated step quarter 0.5
check "and the count follows" heard "^count 500 adjusted"
check "of code that never ran" updates on_trained at=estimated step unreached 0.125
check "a loop's estimate follows" trained "at=estimated near=in_loop probability=0.9 at=inlined show" \
    "^trips 10 "
check "the layout follows" parts "at=estimated near=hinted probability=0.99" "done"
check "so the call comes before the return" grep -Pzq '(?s)\nby_hint:((?!\tret|\tjmp).)*\tcall\thinted' out.s

check "against proved trips" parts "at=estimated near=counted probability=0.5 show" \
    "refused: .*proved" "^probability 0.99 "
check "not a probability" parts "at=estimated near=guessed probability=1.5 probability=nan" \
    "refused: .*between 0 and 1"
check "both of them" test "$(grep -c refused heard.txt)" = 2
check "not a branch" parts "at=estimated near=always probability=0.5" "refused: .*not an arm"
check "under observe" parts "odds:observe at=estimated near=guessed probability=0.5" "refused: .*observes"
check "before counters are placed" trained "at=tree-release_ssa near=quarter probability=0.5" \
    "refused: .*not final"
check "out of the cold section" trained "$last near=unreached probability=0.5" "refused: .*cold section"

check "a first match" parts "first=0.875 at=estimated near=favoured show" "^in to_predict" \
    "^probability 0.875 " "^reason favour 0.875 heeded" "^reason learned .* overruled" "^in to_choose"
check "Dempster-Shafer" parts "odds:predict=classic ds=0.9 at=estimated near=favoured show" \
    "^reason favour 0.9 heeded"
combines() {
    awk '/^in / && seen++ { exit } $1 == "probability" { found = $2; odds = 1 }
        $1 == "reason" { odds *= $3 / (1 - $3); votes++ }
        END { gap = odds / (1 + odds) - found; exit !(votes > 1 && gap * gap < 1e-6) }' heard.txt
}
check "multiplies the odds" combines
sed 's/\*flag == 7/__builtin_expect(*flag == 7, 0)/' "$sources/parts.c" >hinted.c
check "a hint outranks a predictor" says "^probability 0.1 guessed hint" \
    probed "first=0.875 at=estimated near=favoured show" -S hinted.c
check "a name is taken once" parts "first=0.5 ds=0.5" "refused: .*that name"
check "without prediction" parts "odds:predict=off first=0.5" "refused: .*not predicting"

# damaged KEYS: the events of victim.c, when a pass triples one count.
damaged() {
    with "$1" "$GCC" -O2 -S "$inputs/victim.c" -fplugin=./probe.so -fplugin-arg-probe-events \
        "-fplugin=$BUILD/plugins/damage.so" -fplugin-arg-damage-{kind=count,type=gimple,after=sink} 2>&1 |
        awk '$2 == "victim" && ($3 ~ /damage/ || $1 ~ /^(estimated|inlined)$/) { print $1, ($4 > 0) }' |
        xargs | tee heard.txt && heard "^$2$"
}
check "events in order" damaged "" "estimated 0 inlined 0 broken 1 repaired 0"
check "damage is told under observe" damaged observe "estimated 0 inlined 0 broken 1"

# meddled SEED SOURCE OPTION...
meddled() {
    says "^meddle: [1-9][0-9]* accepted" with "" "$(driver_for "$2")" -O2 -fchecking -S \
        -fplugin=./meddle.so "-fplugin-arg-meddle-seed=$1" "${@:2}"
}
for seed in 1 2 3; do
    for source in "$sources"/{parts,causes}.c "$inputs"/sample.{c,cc}; do
        check "random changes to $(basename "$source"), seed $seed" meddled $seed "$source"
    done
    check "and with feedback, seed $seed" meddled $seed "$sources/trained.c" -fprofile-use
done
