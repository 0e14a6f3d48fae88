#!/bin/bash
# What GCC makes of a portable profile's counts, in a compilation and at the link.
# shellcheck source=portable/portable.sh
source "$(dirname "$0")/portable/portable.sh"

source=$fixtures/effects.c
cp "$source" . && record short "$GCC" effects.c -- 4 && record long "$GCC" effects.c -- 400 || exit 2

# links OLD NEW [KEY]: program.s is what the link makes of an object that was compiled with OLD.
links() {
    rm -f ./*.ltrans* notes.txt && with "profile=$1" "$GCC" -O2 -flto -c "$source" &&
        with "profile=$2 ${3:-}" "$GCC" -O2 -flto -fchecking -save-temps -fdump-tree-optimized=optimized.dump \
            -fdump-tree-cunroll-details=notes.txt effects.o -o program && cp ./*.ltrans0*.s program.s
}
peeled() { sed -n '/^;; Function counted /,/^}/p' notes.txt | grep "^Peeled loop"; }
unpeeled() { grep -q "^;; Function counted " notes.txt && ! peeled; }
entered() { [[ $(sed -n "/^;; Function $1 /,/^}/p" optimized.dump | grep -m1 "<bb") == *"[count: $2]"* ]]; }

compile "" || exit 2
check "on a guess, a hot and a rare call are treated alike" \
    test "$(body often | grep -c bulky)" = "$(body seldom | grep -c bulky)"
compile profile=long.odds -fdump-tree-cunroll-details=notes.txt || exit 2
check "a hot call is inlined" lacks often bulky
check "a rare one is not" has seldom bulky
check "code that was always passed by is in the cold section" section_of checked.cold text.unlikely
check "code under the threshold is compiled for size" has seldom div
check "a long loop is not peeled" unpeeled
compile profile=short.odds -fdump-tree-cunroll-details=notes.txt || exit 2
check "a short one is" peeled

compile "profile=long.odds verify=warn" -DREWRITTEN || exit 2
check "a new loop in a function that ran once is compiled for speed" lacks once div

links long.odds long.odds || exit 2
check "LTO: hot code is over the threshold" section_of ping text.hot
check "LTO: rare code is under it" has seldom div
links long.odds short.odds || exit 2
check "a newer profile at the link: so it is then" eval 'section_of ping text.hot && has seldom div'
check "a newer profile at the link: recursion keeps nothing of the older counts" entered ping 50000
check "a newer profile at the link: a loop has become short" peeled
# A repair would hide an estimate that was left over.
links short.odds long.odds repair=off || exit 2
check "a newer profile at the link: a loop has become long" unpeeled
sed '/^function pong /,/^function/{/^ /d}' long.odds >unrun.odds && links long.odds unrun.odds || exit 2
check "a newer profile at the link: a function is no longer hot" eval 'section_of pong text && ! section_of pong text.hot'

split_before() {
    "$GCC" -O2 -flto -c "$source" && rm -rf reports &&
        with "profile=long.odds report=reports" "$GCC" -O2 -flto -fchecking effects.o -o program &&
        jq -se 'map(select(.portable and .in == "divisible.part.0")) | .[0] | .weight == 1250 and .matched == 1' \
            reports/*.jsonl
}
check "a part that was split off before the link has its counts" split_before

takes_header() {
    echo "#include <stdlib.h>" >early.h && compile profile=long.odds -include early.h &&
        mv program.s parsed.s && with "$1" "$GCC" -O2 early.h && echo "#error" >early.h &&
        compile profile=long.odds -include early.h && rm early.h.gch && cmp parsed.s program.s
}
check "a header that was precompiled with the profile" takes_header profile=long.odds
check "or without" takes_header ""

sed -E '/^function main /,/^function/ s/([ :])10000\b( |$)/\11000000000000000\2/g' long.odds >huge.odds
compile profile=huge.odds -fdump-ipa-profile_estimate=notes.txt || exit 2
check "a target with the largest count has its probability" grep "complain.* prob 1\.00" notes.txt

named() {
    sed "s/complain/$1/" "$source" >named.c && record named "$GCC" named.c -- 4 &&
        source=named.c compile profile=named.odds -fdump-ipa-profile_estimate=notes.txt && entered often 10000
}
check "a target whose name is not ASCII" eval 'named café && grep "speculative call.*=> caf" notes.txt'
labelled() {
    sed 's/^#define APART.*/&\nvoid complain(unsigned) __asm__("grumble");/' "$source" >named.c &&
        record named "$GCC" named.c -- 4 &&
        source=named.c compile profile=named.odds -fdump-ipa-profile_estimate=notes.txt &&
        grep -E "speculative call.*=> (complain|\*grumble)" notes.txt
}
check "a target whose symbol is given by asm" labelled
check "a symbol past the limit costs only its own record" named "$(printf 'x%.0s' {1..70000})"
