#!/bin/bash
# The example clients do what they say.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/clients.sh
source "$testsuite/lib/clients.sh"

train || exit

# example NAME ARGUMENT...
example() {
    with verify=error "$GCC" -O2 -fchecking "-fplugin=$BUILD/examples/$1.so" "${@:2}"
}

check "the hottest block of a guess" says "parts.c:[0-9]+: known_trips: (99|100).0 times for each call$" \
    example hottest_blocks -S "$sources/parts.c"
check "and of a run" says "trained.c:[0-9]+: busy: 80[01].0 times for each call, 80[01]000 in training" \
    example hottest_blocks -fprofile-use -S "$sources/trained.c"
check "in 30 lines" test "$(wc -l <"$root/examples/hottest_blocks.c")" -le 30

cat >status.c <<'END'
__attribute__((warn_unused_result)) int save(void);
int plain(void);
void saved(void), went_on(void);
int checked(void) { if (save() == 0) saved(); return 1; }
int unchecked(void) { if (plain() == 0) went_on(); return 1; }
END
example status_predictor -S status.c -fplugin=./probe.so \
    -fplugin-arg-probe-{at=inlined,near=saved,show,near=went_on,show} 2>heard.txt
check "the predictor decides a status" heard "^probability 0.98 " "^reason status_ok 0.98 heeded"
check "and nothing else" test "$(grep -c '^in ' heard.txt) $(grep -c status_ok heard.txt)" = "2 1"

# policy FRACTION OPTION...: builds and runs trained.c, and leaves its assembly in out.s.
policy() {
    example size_policy "-fplugin-arg-size_policy-fraction=$1" -fprofile-use "${@:2}" \
        -S "$sources/trained.c" -o trained.s && mv trained.s out.s && "$GCC" out.s -o small && ./small
}
check "the size policy" silent policy 10000
check "leaves warm code fast" is_fast step
check "with a narrower fraction" silent policy 100
check "makes it small" is_small step
check "a wrong argument" refuses "fraction=N" policy none
without_counts() {
    example size_policy -S "$sources/parts.c" -o with.s &&
        with "" "$GCC" -O2 -S "$sources/parts.c" -o without.s && cmp with.s without.s
}
check "without a profile it changes nothing" without_counts
