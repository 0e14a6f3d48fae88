#!/bin/bash
# Calls for each run, and what each function is for, in a unit and in a whole program.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"

sources=("$testsuite"/scripts/calls/{program,work}.c)
with report=unit "$GCC" -O2 -fchecking -c "${sources[@]}"
with report=program "$GCC" -O2 -fchecking -flto -flto-partition=max "${sources[@]}" -o linked

# used DIR FUNCTION BASIS DUTY CALLS: the calls are right to 2%.
used() {
    jq -cs --arg name "$2" 'map(select(.usage == $name))' "$1"/* | tee used.json &&
        jq -e --arg basis "$3" --arg duty "$4" --argjson calls "$5" \
            'length == 1 and (.[0] | .basis == $basis and .duty == $duty and
                                     (.calls - $calls | fabs) <= 0.02 * $calls)' used.json
}

while read -r basis name duty calls; do
    check "$basis: $name is $duty, with $calls calls" used "$basis" "$name" "$basis" "$duty" "$calls"
done <<'END'
unit step ordinary 1
unit leaf ordinary 2
unit walk ordinary 4
unit choose_mode ordinary 1
unit give_up errors 0.001
program main ordinary 1
program serve ordinary 1
program step ordinary 20
program leaf ordinary 40
program walk ordinary 4
program descend ordinary 3
program set_up start-up 1
program choose_mode start-up 1
program fill_table start-up 1
program give_up errors 0.001
program explain errors 0.001
program say_why errors 0.002
program log_error errors 2
program check_error ordinary 20
END

cat >pointers.c <<'END'
volatile int state;
static void first(void) { state++; }
static void second(void) { state--; }
void (*volatile handlers[])(void) = {first, second};
int main(void) { for (int i = 0; i < 40; i++) handlers[state & 1](); return 0; }
END
with report=pointers "$GCC" -O2 -flto pointers.c -o through-pointers
check "calls through pointers are shared, beside one from outside" \
    used pointers first program ordinary 21

measured_counts_stand() {
    "$GCC" -O2 -fprofile-generate -c "${sources[@]}" && "$GCC" program.o work.o -lgcov -o training &&
        ./training && with report=measured "$GCC" -O2 -fprofile-use -c "${sources[@]}" &&
        used measured leaf counted ordinary 40 && used measured descend counted ordinary 0
}
check "measured counts are taken as they are" measured_counts_stand

# divides PROGRAM FUNCTION: x86 code takes a remainder by dividing only if compiled for size.
divides() {
    objdump -d "$1" | sed -n "/<$2[.>].*:$/,/^$/p" >code.txt && grep -qE '\si?div' code.txt
}

multiplies() {
    ! divides "$@" && grep -q mul code.txt
}

if [[ $("$GCC" -dumpmachine) == x86_64* ]]; then
    check "a function that only reports errors is compiled for size" divides linked log_error
    check "and so is one for start-up" divides linked choose_mode
    check "but no loop, even at start-up" multiplies linked fill_table
    check "nor an ordinary function" multiplies linked leaf
    with "" "$GCC" -O2 -fchecking "${sources[@]}" -o separate
    check "without LTO, errors are still compiled for size" divides separate log_error
    check "but what another file may call is not taken for start-up" multiplies separate choose_mode
    for key in predict=off skip=log_error; do
        with "$key" "$GCC" -O2 -flto "${sources[@]}" -o unsteered
        check "$key leaves the function as it is" multiplies unsteered log_error
    done
fi

callers_stay_warm() {
    with "" "$GCC" -O2 -S "${sources[0]}" -o ours.s && "$GCC" -O2 -S "${sources[0]}" -o theirs.s &&
        grep -q '^log_error:' ours.s && diff <(grep '\.cold:' ours.s) <(grep '\.cold:' theirs.s)
}
check "no caller gets a cold part for calling such a function" callers_stay_warm

observing_changes_nothing() {
    "$GCC" -O2 -flto "${sources[@]}" -o plain &&
        with "observe report=observed" "$GCC" -O2 -flto "${sources[@]}" -o watched &&
        cmp plain watched
}
check "observe changes nothing in a link" observing_changes_nothing
