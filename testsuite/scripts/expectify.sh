#!/bin/bash
# expectify=SEED: the choice of branches, and that failures are found and prevented.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

# Threading takes each first test straight to an arm of the second.
{
    echo 'void second(void);'
    for i in $(seq 60); do
        echo "void f$i(int *x, short *first) { if (*x > $i) *first = 1;"
        echo "    if (*x > $i - 9) second(); }"
    done
} >pairs.c

# planted NAME KEYS OPTION...
planted() {
    with "$2" "$GCC" -O2 -S pairs.c -o "$1.s" "${@:3}" 2>"$1.txt"
}

planted plain expectify=1
planted debug expectify=1 -g -fcompare-debug
planted other expectify=2
planted loud "expectify=1 warn=hints report=reports"
planted alone "expectify=1 predict=off repair=off report=alone"

check "hints are planted and hold" grep -qE 'followed [1-9][0-9]*, inverted 0, skewed 0' plain.txt
check "-g changes nothing" cmp plain.txt debug.txt
check "another seed gives other code" differ plain.s other.s
check "reporting changes no code" cmp plain.s loud.s
check "GCC alone loses some" \
    grep -qE "pairs.c:[0-9]+:[0-9]+: pass 'tree-.*' (skewed|inverted) .* from 0.05% to" alone.txt
check "the report has them" grep -rq '"planted":true' alone
check "a seed is a number" refuses "whole number" with expectify=x "$GCC" -S pairs.c
check "not with observe" refuses "cannot go with" with "expectify=1 observe" "$GCC" -S pairs.c
