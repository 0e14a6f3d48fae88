#!/bin/bash
# A portable profile gives GCC the counts of a real run, whatever has changed since.
# shellcheck source=portable/portable.sh
source "$(dirname "$0")/portable/portable.sh"

train first && train second reversed || exit 2

# keeps_counts KEYS OPTION...
keeps_counts() {
    compile "profile=first.odds verify=warn $1" "${@:2}" && near_truth first.truth optimized.dump
}

loses_counts() {
    compile "$@" && ! near_truth first.truth optimized.dump
}

check "without the profile the counts are not the run's" loses_counts ""
check "fresh, in another folder" keeps_counts ""
for level in -O1 -O3 -Os; do
    check "at $level" keeps_counts "" $level
done
check "with GCC's own predictions" keeps_counts predict=off
check "edited" keeps_counts "" -DEDITED
check "renamed" keeps_counts "" -DRENAMED
check "edited and renamed" keeps_counts "" -DEDITED -DRENAMED
check "-g changes nothing" keeps_counts "" -DEDITED -fcompare-debug
{ printf '\n\n\n' && cat "$fixtures/program.c"; } >moved.c
source=moved.c check "moved down, in another file" keeps_counts ""
source=moved.c check "moved and renamed" keeps_counts "" -Dclassify=sort_out

from_release() {
    compile "profile=$fixtures/v1/program.odds" "$@" && near_truth first.truth optimized.dump
}
check "version 1, recorded by GCC 12" from_release
check "version 1, edited since" from_release -DEDITED -DRENAMED

same_as_plain() {
    "$GCC" -O2 "${@:2}" -S "$fixtures/program.c" -o plain.s &&
        with "profile=first.odds $1" "$GCC" -O2 "${@:2}" -S "$fixtures/program.c" -o program.s &&
        cmp plain.s program.s
}
check "observe ignores it" same_as_plain observe
check "-O0 ignores it" same_as_plain "" -O0

trains_anew() {
    mkdir anew && cd anew && cp "$fixtures"/*.[ch] . &&
        with profile=../second.odds "$GCC" -O2 -fprofile-generate program.c marks.c -o program &&
        ./program >/dev/null &&
        with "profile=../second.odds report=reports" "$GCC" -O2 -fprofile-use program.c marks.c -o program &&
        "$ODDS" profile reports -o anew.odds && cmp anew.odds ../first.odds
}
check "it can stay on the command line while a new one is trained" eval '(trains_anew)'

ignores_counters() {
    cp second/program-program.gcda program.gcda && keeps_counts "" && rm program.gcda
}
check "a .gcda file nearby is not read" ignores_counters

reporting_changes_nothing() (
    cd first && mv program reported && with "" "$GCC" -O2 -fprofile-use program.c marks.c -o program &&
        cmp program reported
)
check "recording changes no code" reporting_changes_nothing

runs_first() { [[ $(grep -E "^($1|$2):" program.s | head -1) == "$1:" ]]; }
noted() { grep -qE -- "$1" notes.txt; }
unnoted() { [[ -s notes.txt ]] && ! noted "$1"; }
with_notes() { rm -f notes.txt && compile "$1" -fopt-info-optimized=notes.txt "${@:2}"; }

for revision in "" -DEDITED; do
    with_notes profile=first.odds $revision || exit 2
    check "a hot function has its section $revision" section_of filter text.hot
    check "a call's usual target is tested for $revision" has specialised near_target
    check "the usual divisor is tested for $revision" noted "div/mod by constant 7"
    check "a modulo by powers of two is a mask $revision" noted "mod power of 2"
    check "the usual size of a copy is tested for $revision" noted "single value 8 stringop"
    check "functions are in the order of their first calls $revision" runs_first specialised classify
    check "a hot loop is vectorised $revision" noted "loop vectorized"
    check "an unreached loop is compiled for speed $revision" lacks other_mode "div"
    check "so is one in a function that never ran $revision" lacks never_called "div"
done
check "new code is not taken for dead" lacks classify "classify.cold"

with_notes profile=first.odds -fno-tree-loop-vectorize -fno-vpt || exit 2
check "the user's own choice of optimisations stands" unnoted "loop vectorized|by constant"

sed '/^function add_all /,/^function/ s/trips .*/trips 100 1:70 2:29 99872:1/' first.odds >short.odds
with_notes profile=short.odds || exit 2
short_line=$(grep -n 'to\[i\] += ' "$fixtures/program.c" | cut -d: -f1)
check "a loop that mostly runs once or twice is left rolled" \
    unnoted ":($short_line|$((short_line - 1))):.*(vectorized|unrolled)"

matched() {
    rm -rf reports && compile "profile=first.odds report=reports" -DEDITED -Dnever_called=brand_new &&
        jq -r 'select(.portable) | "\(.in) \(.portable) \(.matched)/\(.branches) \(.missed)"' \
            reports/*.jsonl | tee matched.txt && grep -qxF -- "$1" matched.txt
}
added_line=$(grep -n 0xffffffffU "$fixtures/program.c" | cut -d: -f1)
check "the report names the branch that did not match" matched "filter partial 1/2 [$added_line]"
check "the report names a function that is new" grep -qx "brand_new absent 0/1 \[\]" matched.txt

# relink KEYS: links the objects, runs the program, and leaves the link's last GIMPLE dumps.
relink() {
    rm -f linked*optimized linked*tracer &&
        silent with "$1" "$GCC" -O2 -flto -flto-partition="$partition" -fchecking -fdump-tree-optimized \
            -fdump-tree-tracer program.o marks.o -o linked &&
        ./linked | sort | diff - first.truth && cat linked*optimized >optimized.dump
}
links_with() { relink "profile=$1.odds" && near_truth "$1.truth" optimized.dump; }
links_without() { relink "" && near_truth first.truth optimized.dump; }
objects() { with "$1" "$GCC" -O2 -flto "${@:2}" -c "$fixtures/program.c" "$fixtures/marks.c"; }
dumped() { sed -n "/^;; Function $1 /,/^}/p" optimized.dump | grep -qE -- "$2"; }

for partition in one none; do
    objects profile=first.odds || exit 2
    check "LTO, $partition: the counts reach the link" links_without
    check "LTO, $partition: the same profile at the link" links_with first
    check "LTO, $partition: a target in another file is tested for" dumped specialised "== hidden_target"
    check "LTO, $partition: a newer profile at the link" links_with second
    objects "" -DEDITED || exit 2
    check "LTO, $partition: a first profile at the link" links_with second
    check "LTO, $partition: with the optimisations that go with it" compgen -G "linked*tracer"
    check "LTO, $partition: and its targets" dumped specialised "== hidden_target"
done
