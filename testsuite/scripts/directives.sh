#!/bin/bash
# The installed DejaGnu directives pass and fail when they should.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

mkdir -p suite/{lib,config,odds.dg} && touch suite/config/default.exp
echo "source {$testsuite/lib/odds.exp}" >suite/lib/odds.exp
# shellcheck disable=SC2016 # Tcl's variables
echo 'odds-runtest [glob $srcdir/$subdir/*.c]' >suite/odds.dg/dg.exp

# measured NAME DIRECTIVE CONDITION: the condition is tried on 0 to 999, and the profile is exact.
measured() {
    cat >"suite/odds.dg/$1.c" <<END
/* { dg-options "-O2 -fbranch-probabilities" } */
/* { dg-train "-O2 -fprofile-arcs" } */
__attribute__((noipa)) int same(int n) { return n; }
volatile int seen;
int main(void)
{
    for (int i = 0, end = same(1000); i < end; i++) {
        int tens = same(i / 10 % 10), units = same(i % 10);
        /* { $2 } */
        if ($3)
            same(tens);
        else
            seen = units;
    }
}
END
}

# damaged NAME OPTIONS DIRECTIVE: every GCC breaks this profile when it lowers the switch.
damaged() {
    printf '%s\n' "/* { dg-options \"$2\" } */" "/* { $3 } */" >"suite/odds.dg/$1.c"
    grep -v 'dg-' "$testsuite/odds.dg/damage/switch_lowering.c" >>"suite/odds.dg/$1.c"
}

measured tenth 'dg-branch-ends 9.9-10.1%' 'units == 3'
measured other_arm 'dg-branch-ends 89.9-90.1% .+4' 'units == 3'
measured both 'dg-branch-ends 14.9-15.1%' 'units < 3 && tens < 5'
measured either 'dg-branch-ends 64.9-65.1%' 'units < 3 || tens < 5'
measured about 'dg-branch-ends 12%' 'units == 3'
measured too_far 'dg-branch-ends 13%' 'units == 3'
measured inverted 'dg-branch-ends 10%' 'units != 3'
measured folded 'dg-branch-ends 10%' 1
measured no_arm 'dg-branch-ends 10% .+40' 'units == 3'
measured no_rate 'dg-branch-ends often' 'units == 3'
damaged all "-O2 odds:observe" 'dg-profile-kept-by *'
damaged repaired -O2 'dg-profile-kept-by switchlower*'
damaged innocent "-O2 odds:observe" 'dg-profile-kept-by tree-ccp*'
damaged guilty "-O2 odds:observe" 'dg-profile-broken-by switchlower*'
damaged acquitted "-O2 odds:observe" 'dg-profile-broken-by ccp*'
damaged known "-O2 odds:observe" 'dg-profile-kept-by * { xfail *-*-* }'
damaged elsewhere "-O2 odds:observe" 'dg-profile-kept-by * { target vax-*-* }'
damaged unprofiled -O0 'dg-profile-kept-by *'
printf '%s\n' '/* { dg-profile-kept-by * } */' '/* { dg-options -O1 } */' 'int n;' >suite/odds.dg/early.c

runtest --tool odds --srcdir suite "ODDS_PLUGIN=$PLUGIN" "GCC_UNDER_TEST=$GCC" >runtest.out 2>&1

# gives NAME VERDICT [CAUSE]
gives() {
    grep -EA1 "^[A-Z]+: odds.dg/$1.c (branch|profile)" odds.sum | tee got.txt &&
        grep -q "^$2:" got.txt && grep -qE -- "${3:-}" got.txt
}

for name in tenth other_arm both either about innocent guilty; do
    check "$name passes" gives $name PASS
done
check "a rate that is too far off" gives too_far FAIL 'it ends at 10%'
check "an inverted branch" gives inverted FAIL 'it ends at 90%'
check "a branch that is gone" gives folded FAIL 'line 10 has no branch'
check "a line that is no arm" gives no_arm FAIL 'leads to code of line 49'
check "a rate that is none" grep 'no_rate.c.*expected a rate' odds.sum
check "damage names its pass" gives all FAIL 'tree-switchlower1 \(in [0-9]+'
check "repaired damage counts" gives repaired FAIL switchlower
check "a pass that broke nothing" gives acquitted FAIL 'no such pass'
check "an expected failure" gives known XFAIL
check "another target" test "$(grep -c 'elsewhere.c' odds.sum)" = 1
check "no profile is no pass" gives unprofiled FAIL 'no function has a profile'
check "a directive before dg-options" grep 'early.c.*after dg-options' odds.sum
