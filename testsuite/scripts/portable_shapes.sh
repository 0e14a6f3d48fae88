#!/bin/bash
# Portable profiles of programs with every kind of control flow, in each language.
# shellcheck source=portable/portable.sh
source "$(dirname "$0")/portable/portable.sh"

cp "$fixtures"/shapes/* . && record jumps "$GCC" jumps.c && record classes "$GXX" classes.cc square.cc || exit 2

# works NAME KEYS DRIVER ARGUMENT...: the program prints what it did in training.
works() {
    silent with "$2" "$3" -O2 -fchecking "${@:4}" -o built && ./built | cmp - "$1.out"
}
# matches NAME DRIVER ARGUMENT...: so it does with its profile, and every function that ran matches.
matches() {
    works "$1" "profile=$1.odds verify=warn report=$1.used" "${@:2}" -fcompare-debug &&
        jq -se 'map(.portable // empty) | unique - ["unrun"] == ["exact"]' "$1.used"/*.jsonl
}
check "jumps, recursion and functions with their own options" matches jumps "$GCC" jumps.c
check "classes, templates and exceptions" matches classes "$GXX" classes.cc square.cc
check "another program's profile" works jumps "profile=classes.odds verify=warn" "$GCC" jumps.c -fPIC
check "without guessed probabilities" works jumps profile=jumps.odds "$GCC" jumps.c -fno-guess-branch-probability


trains_partially() {
    local options=(-O2 -fno-guess-branch-probability unrun.c -o unrun)
    "$GCC" -fprofile-generate "${options[@]}" && ./unrun &&
        silent with "" "$GCC" -fchecking -fprofile-use -fprofile-partial-training "${options[@]}"
}
check "partial training without them" trains_partially

# Neither object has seen the plugin, and they differ in level.
links() {
    "$GXX" -O3 -flto -c classes.cc && "$GXX" -O1 -flto -c square.cc &&
        works classes "profile=classes.odds verify=warn" "$GXX" -flto=2 -flto-partition=1to1 \
            -fdump-tree-optimized classes.o square.o
}
check "a link of plain objects, in two partitions" links
check "a thunk in another file is tested for" grep -E "== _ZThn[0-9]+_NK6Square7letters" built*optimized

records_and_matches() { record "$@" && matches "$@"; }
check "Fortran" records_and_matches sums "$GFORTRAN" sums.f90
check "OpenMP" records_and_matches parallel "$GCC" -fopenmp jumps.c
