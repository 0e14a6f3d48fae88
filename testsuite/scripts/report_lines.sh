#!/bin/bash
# The report's lines on heat, damage and pictures, against known counts, verify=warn and arithmetic.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck disable=SC2016 # jq has variables too
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"

# lines_hold DIR CONDITION: jq's verdict on the list of all the folder's lines.
lines_hold() {
    cat "$1"/* | jq -es "def of(kind): [.[] | select(has(kind))]; $2"
}

cat >copies.c <<'END'
volatile int sink;
static inline void note(int i)
{
    sink = i;
    if (i % 10 == 0)
        sink = -1;
}
int main(void)
{
    for (int i = 0; i < 1000 + sink - sink; i++) {
        note(i);
        if (i % 4 == 1)
            note(2 * i + 8);
    }
    return 0;
}
END
heat_of_copies() {
    "$GCC" -O2 -fprofile-generate copies.c -o copies && ./copies &&
        with report=heat "$GCC" -O2 -fprofile-use copies.c -o copies &&
        lines_hold heat '[of("heat")[].heat[] | select(.[0] == (4, 6, 12))[1]] == [1000 + 250, 100 + 50, 1000]'
}
check "measured heat adds up over inlined copies" heat_of_copies

cat >guessed.c <<'END'
void work(void), fail(void) __attribute__((cold));
void run(int error)
{
    for (int i = 0; i < 20; i++)
        work();
    if (error)
        fail();
}
END
with report=guessed "$GCC" -O2 -c guessed.c
check "guessed heat is for each call" lines_hold guessed \
    'of("heat")[0] | (.measured | not) and (.heat[] | select(.[0] == 5) | length == 2 and .[1] > 18.5 and .[1] < 21.5)'
check "a cold line has its size level and a reason" lines_hold guessed \
    'of("heat")[0] | .reasons as $reasons | .heat[] | select(.[0] == 7) | .[2] == "max" and ($reasons[.[3]] | length > 0)'

sources=("$testsuite"/odds.dg/damage/*.c)
with 'report=observed observe verify=warn' "$GCC" -O2 -c "${sources[@]}" 2>warnings.txt
with report=repaired "$GCC" -O2 -c "${sources[@]}"

as_warned() {
    local pass text
    cat observed/* | jq -r 'select(.damage) | "\(.damage) \(.text)"' >told.txt && [[ -s told.txt ]] || return
    while read -r pass text; do
        grep -F "pass '$pass' broke" warnings.txt | grep -qF "at $text" || return
    done <told.txt
    lines_hold observed "[of(\"damage\")[].left] | add == $(grep -c 'broke the profile' warnings.txt)"
}
check "damage is what verify=warn warns of" as_warned
check "and adds up to the passes' lines" lines_hold repaired \
    '([of("damage")[] | .found, -.left] | add) == ([of("pass")[].repaired] | add) and of("damage") != []'

# The blocks whose inflow, worked out from the picture alone, is well off their count.
unbalanced='def inflow($b): . as $g | .blocks[$b][4] +
        ([0, (.edges[] | select(.[1] == $b) | ($g.blocks[.[0]][3] // 0) * (.[2] // 0))] | add);
    def off($least): [range(.blocks | length) as $b | .blocks[$b] as $block | inflow($b) as $in |
        select($block[0] > 1 and $block[3] != null and ($in - $block[3] | fabs) > $least * ([$in, $block[3]] | max)) | $block[0]];
    def marked: [.blocks[] | select(.[6:] | index("in"))[0]];
    def pictures: [of("picture")[] | select(.text | test("incoming"))];'
check "a picture's marked blocks do not add up" lines_hold repaired \
    "$unbalanced"'pictures | length > 3 and all(.after | marked != [] and marked - off(0.008) == [])'
check "the finding's block is the first" lines_hold repaired \
    'of("picture") | all(.after.blocks[0] as $block | (.text | startswith("block \($block[0]):")) and $block[6])'
check "the graphs before and after repair add up" lines_hold repaired \
    "$unbalanced"'pictures | all((.before, .repaired) | .blocks != [] and off(0.02) == [] and marked == [])'
check "without repair there is no third graph" lines_hold observed 'of("picture") | . != [] and all(.repaired == null)'

capped() {
    local i
    for i in 1 2 3 4 5; do
        sed "s/classify/classify$i/" "$testsuite/odds.dg/repair/switch_lowering.c"
    done >wide.c
    with 'report=wide observe' "$GCC" -O2 -fno-ipa-icf -c wide.c &&
        lines_hold wide '(of("picture") | group_by(.picture) | map(length) | max) == 2 and
            (of("damage") | group_by(.damage) | map(length) | max) == 5'
}
check "a unit keeps two pictures for each pass" capped

piped() {
    echo 'int f(int x) { return x + 1; }' | with report=piped "$GCC" -O2 -xc -c /dev/stdin -o piped.o &&
        lines_hold piped 'of("sources")[0].sources == {"/dev/stdin": null}'
}
check "a source from a pipe has no digest" piped
