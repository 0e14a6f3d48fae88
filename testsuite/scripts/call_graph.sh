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
