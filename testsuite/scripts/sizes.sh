#!/bin/bash
# Size levels: they equal GCC's, overrides change the code or are refused, and warn=cold says why.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/clients.sh
source "$testsuite/lib/clients.sh"

train || exit
last="at=rtl-alignments"

# agrees SOURCE OPTION...: every answer equals GCC's, and some are not `no`.
agrees() {
    says "same answers: [0-9]+ no, (0 balanced, [1-9]|[1-9])" with "" "$(driver_for "$1")" \
        "-fplugin=$BUILD/plugins/same_answers.so" -S "$@"
}

for source in "$sources"/{parts,causes}.c "$inputs/sample.cc"; do
    check "GCC's answers: $(basename "$source")" agrees "$source" -O2
done
check "GCC's answers: -Os" agrees "$sources/causes.c" -Os
check "GCC's answers: feedback" agrees "$sources/trained.c" -O2 -fprofile-use -o trained.s
check "the comparison can fail" refuses "block's level differs" with "" "$GCC" -O2 -S "$sources/parts.c" \
    "-fplugin=$BUILD/plugins/same_answers.so" -fplugin-arg-same_answers-skew -fmax-errors=9

check "reasons" on_parts "at=inlined near=rare show near=after_cold show near=in_marked show"
check "for a guess" heard "^block is balanced: it is guessed to run 0.0001 times .* 0.001 or more"
check "for a cold call" heard "^loop is max: its function is taken never to run"
check "for an attribute" heard "^function is balanced: it is marked cold"
check "reasons with feedback" on_trained "at=inlined near=unreached show near=in_once show near=in_unrun show"
check "for a count" heard "^block is balanced: it has a count of 1 in training, where hot code has 80 "
check "for no count" heard "^block is max: it never ran in training" "^function is .*: it never ran in"

check "plain code" on_parts ""
for name in by_guess by_hint known_trips nested straight calls_straight; do
    check "$name is for speed" is_fast "$name"
done
for name in seldom complains marked; do
    check "$name is for size" is_small "$name"
done
check "plain code with feedback" on_trained ""
check "step is for speed" is_fast step
check "once is for size" is_small once
check "unrun is for size" is_small unrun

# sets ON WHEN FUNCTION CALLEE SCOPE LEVEL [OPTION...]: the level holds to the end, and shows in the code.
sets() {
    local shown=${5/loop/block}
    "$1" "at=$2 near=$4 $5=$6 $last show" "${@:7}" &&
        heard "^$5: done" "^${shown/nest/block} is $6" || return
    if [[ $6 == no ]]; then is_fast "$3"; else is_small "$3"; fi
}

for at in estimated inlined; do
    for level in balanced max; do
        check "$at: a function to $level" sets on_parts $at straight always function $level
        check "$at: its caller stays fast" is_fast calls_straight
        check "$at: a block to $level" sets on_parts $at by_guess guessed block $level
        check "$at: a nest to $level" sets on_parts $at nested inner nest $level
        check "$at: a measured function to $level" sets on_trained $at step quarter function $level
        check "$at: a measured block to $level" sets on_trained $at step quarter block $level
    done
    check "$at: a cold function to no" sets on_parts $at marked in_marked function no
    check "$at: a function out of -Os" sets on_parts $at straight always function no -Os
    check "$at: the others stay small" is_small by_guess
    check "$at: a function that cannot but be cold" sets on_parts $at complains after_cold function no
    check "$at: an unrun function to no" sets on_trained $at unrun in_unrun function no
    check "$at: one that ran once" sets on_trained $at once in_once function no
    check "$at: a hinted block to no" sets on_parts $at seldom rare block no
done
check "an edge to max" sets on_parts inlined by_hint hinted edge max
check "an edge to no" sets on_parts inlined seldom rare edge no
check "an instruction to balanced" sets on_parts inlined by_guess guessed instruction balanced
check "a loop to max" sets on_parts inlined nested inner loop max
check "a block just before expansion" sets on_parts tree-optimized by_guess guessed block max
check "the hot count" on_trained "at=estimated near=quarter hot=500"
check "moves a block to size" is_small step

# declines PATTERN KEYS OPTION...: the call says so, and the code is as it would have been.
declines() {
    on_parts "" "${@:3}" && mv out.s plain.s && on_parts "$2" "${@:3}" && heard "refused: .*$1" &&
        cmp plain.s out.s
}
check "below the function" declines "set that first" "at=inlined near=in_marked block=no"
check "a block on every path" declines "every call" "at=inlined near=always block=max"
check "a loop on every path" declines "every call" "at=inlined near=counted loop=balanced"
check "an instruction to max" declines "only with its function" "at=inlined near=guessed instruction=max"
check "a function, too late" declines "relied on" "at=tree-pre near=always function=max"
check "no such level" declines "no such level" "at=inlined near=always function=tiny"
check "a hot count without counts" declines "no counts" "at=inlined near=always hot=5"
check "without a profile" silent on_parts "at=inlined near=always function=max" -O0
check "out of reach" on_trained "at=inlined near=in_once block=no"
check "is refused" heard "refused: no probabilities"

rules() {
    printf '%s\n' "odds-rules 1" "$@" >size.rules
}
ruled() {
    with "rules=size.rules verify=error" "$GCC" -O2 -fchecking -S -o out.s "$@"
}
rules 'size max "by_*" "straight"' 'size no "by_hint"' 'SIZE No "marked"' 'size balanced loops "nes*"'
check "rules" silent ruled "$sources/parts.c"
check "match by pattern" is_small by_guess
check "take a list" is_small straight
check "let later lines win" is_fast by_hint
check "overrule an attribute" is_fast marked
check "reach loops" is_small nested
check "leave the rest" is_fast known_trips

# linked COMPILE-KEYS LINK-KEYS
linked() {
    with "$1" "$GCC" -O2 -flto -fPIC -c "$sources/parts.c" &&
        with "$2" "$GCC" -O2 -flto -flto-partition=one -fchecking -shared parts.o -o parts.so -save-temps &&
        cp parts.so.ltrans0*.s out.s && is_small by_guess && is_fast marked
}
check "rules given only to the compilation" linked rules=size.rules ""
check "rules given only to the link" linked "" rules=size.rules

keeps_gcda() {
    rules 'size max "*"' && with rules=size.rules "$GCC" -O2 -fprofile-use -Werror -S "$sources/trained.c" \
        -o trained.s && mv trained.s out.s && is_small step
}
check "counts still fit under a rule" keeps_gcda
rules 'size no loops "after_a_call" "crunch"'
check "a rule answers a warning" says "compiled for size" ruled -fplugin-arg-odds-warn=cold "$sources/causes.c"
check "by making the loop fast" eval "is_fast after_a_call && is_fast crunch && is_small dump_all"
check "and just that one" test "$(grep -o 'causes.c:[0-9]*:[0-9]*: warning' said.txt | wc -l)" = 3
rules 'size max loops "known_trips"'
check "a rule that cannot hold" says "parts.c:.*warning: odds: size.rules:2 cannot set this loop to max: .*every call" \
    ruled "$sources/parts.c"
rules 'size maks "f"'
check "a wrong level" refuses "size.rules:2: .*did you mean 'max'" ruled "$sources/parts.c"
rules 'size max f'
check "a bare name" refuses "size.rules:2: expected a pattern" ruled "$sources/parts.c"

# chain NAME: the messages for one loop are, in order, those that the comments of causes.c give.
chain() {
    local line text
    grep -noP "/\* $1 \K\d: .*?(?= \*/)" "$sources/causes.c" | sort -t: -k2,2n >wanted.txt
    grep -A "$(wc -l <wanted.txt)" "causes.c:$(head -1 wanted.txt | cut -d: -f1):.*warning" warned.txt |
        awk 'NR > 1 && !/ note: / { exit } 1' >found.txt
    cat found.txt
    [[ -s wanted.txt && $(wc -l <found.txt) == $(wc -l <wanted.txt) ]] || return
    while IFS=: read -r line _ text; do
        read -r found <&3
        grep -qE "causes.c:$line:[0-9]+: .*${text# }" <<<"$found" || return
    done <wanted.txt 3<found.txt
}

with warn=cold "$GCC" -O2 -S -fno-diagnostics-show-caret "$sources/causes.c" -o warned.s 2>warned.txt
for name in call callee hint inlined path; do
    check "warn=cold: $name" chain $name
done
check "warn=cold: nothing else" test "$(grep -c warning: warned.txt)" = 5
check "warn=cold with -fipa-pta" says "compiled for size" with warn=cold "$GCC" -O2 -fipa-pta -S "$sources/causes.c"
check "finds the same loops" test "$(grep -c warning: said.txt)" = 5
check "-w silences it" silent with warn=cold "$GCC" -O2 -w -S "$sources/causes.c"
check "with error it fails" refuses "error: odds: this loop" with warn=cold,error "$GCC" -O2 -S "$sources/causes.c"
check "report= is silent" silent with report=cold "$GCC" -O2 -S "$sources/causes.c" -o reported.s
check "and has the chain" grep -rqE '"cold_loop":"max","in":"after_a_call[^{]*"line":10,.*"causes":\[\{"text":"the loop comes after[^}]*"line":9\},\{"text":"[^"]*marked cold' cold
check "neither changes the code" eval "with '' \"\$GCC\" -O2 -S \"\$sources/causes.c\" && cmp causes.s warned.s && cmp causes.s reported.s"
check "warn=cold with feedback" says "note: 'unrun' never ran in training" \
    with warn=cold "$GCC" -O2 -fprofile-use -S "$sources/trained.c" -o trained.s
cat >handler.cc <<'END'
void work(int);
void tidy(int count) { try { work(0); } catch (...) { while (count--) work(count); } }
END
check "warn=cold in a handler" says "note: the loop is reached by an exception" with warn=cold "$GXX" -O2 -S handler.cc
rules 'size max "*"'
check "the command reads such rules" says "marked cold|learned" "$ODDS" explain cold causes.c:7 --rules size.rules
