#!/bin/bash
# warn=hints: what it says, when it stays quiet, and that it leaves the code alone.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

hints=$testsuite/odds.dg/hints
cat >select.c <<'END'
#define almost_never(condition) __builtin_expect_with_probability(condition, 1, 0.001)
int saturate(int level)
{
    if (almost_never(level > 1023))
        level = 1023;
    return level;
}
int choose(int usual, int spare, int load)
{
    return almost_never(load <= 7) ? spare : usual;
}
END
cat >proved.c <<'END'
void rare(void);
static inline void guard(int level) { if (__builtin_expect(level > 9, 0)) rare(); }
void always(void) { guard(10); }
void counted(void) { for (int i = 0; __builtin_expect(i < 1000, 0); i++) rare(); }
END

# warns PATTERN KEYS OPTION...
warns() {
    says "$1" with "$2" "$GCC" -O2 -S "${@:3}"
}

same_code() {
    with "$1" "$GCC" -O3 -S "$2" -o quiet.s &&
        with "$1 warn=hints report=same" "$GCC" -O3 -S "$2" -o loud.s && cmp quiet.s loud.s
}

# The lines of hinted_runs.c that are warned of are just the one marked wrong.
only_the_wrong_hint() {
    local source=$inputs/hinted_runs.c
    rm -f ./*.gcda
    "$GCC" -O2 -fprofile-generate "$source" -o runs && ./runs &&
        with "$1" "$GCC" -O2 -fprofile-use "$source" -o runs 2>warned.txt &&
        grep 'warning:' warned.txt | tee lines.txt && [[ $(wc -l <lines.txt) == 1 ]] &&
        grep -q ":$(grep -n '/\* wrong' "$source" | cut -d: -f1):.*10%.* 80% .*8000 of 10000" lines.txt
}

# Some versions of GCC keep the branch, and then there is nothing to warn of.
warns_just_of_a_move() {
    local moved=no warned=no
    with warn=hints "$GCC" -O2 -S select.c -o select.s 2>select.txt || return
    sed -n '/^choose:/,$p' select.s | grep cmov && moved=yes
    grep "select.c:10:.*warning:.*'rtl-ce.*dropped" select.txt && warned=yes
    [[ $moved == "$warned" ]]
}

check "a minimum" warns "select.c:4:.*warning:.*'tree-phiopt.*dropped.* 99.9%" warn=hints select.c
check "a conditional move" warns_just_of_a_move
check "stays a warning under -Werror" warns "warning:.*dropped" warn=hints -Werror select.c
check "-w silences it" silent with warn=hints "$GCC" -O2 -w -S select.c
check "pass= narrows it" silent with "warn=hints pass=thread*" "$GCC" -O2 -S select.c
check "with error it fails" refuses "error:.*dropped" with warn=hints,error "$GCC" -O2 -S select.c
check "an unknown word" refuses "'tips' is not a value" with warn=hints,tips "$GCC" -S select.c
check "error alone" refuses "needs something to warn of" with warn=error "$GCC" -S select.c
check "GCC alone skews a long condition" warns "'tree-profile_estimate' .* from 10% to" \
    "observe warn=hints" "$hints/long_conjunction.c"
check "GCC alone loses a hint in inlining" warns "'ipa-inline' .* from 10% to" \
    "observe warn=hints" "$hints/late_inlining.c"
check "proofs are no loss" silent with warn=hints "$GCC" -O2 -S proved.c
for source in "$hints"/*.c; do
    name=$(basename "$source")
    check "$name: nothing is lost" silent with warn=hints "$GCC" -O3 -S "$source"
done
for keys in "" repair=off predict=off observe; do
    check "the same code with '$keys'" same_code "$keys" "$hints/conditions.c"
done
check "a run contradicts one hint" only_the_wrong_hint "warn=hints report=wrong"
check "and does so under observe" only_the_wrong_hint "observe warn=hints"
check "the report has it" grep -rq '"hint":"contradicted".*"rate":0.[78][0-9]*,"executions":10000' wrong
with report=lost "$GCC" -O2 -S select.c
check "the report has lost hints without warn" grep -rq '"hint":"dropped".*"line":4,' lost
check "readers pass over the records" says "select.c:4" "$ODDS" explain lost select.c:4
