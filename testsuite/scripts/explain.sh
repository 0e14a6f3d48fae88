#!/bin/bash
# `odds explain`, on branches whose true rates are known by construction.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=lab/lab.sh
source "$testsuite/scripts/lab/lab.sh"

# explains DIR MARK PATTERN [ARGUMENT...]
explains() {
    says "$3" "$ODDS" explain "$1" "rates.c:$(line_of "$2")" "${@:4}"
}

model=$lab/v1/small.model
rules error.rules 'add error_call 2% when calls matches "*error*"'
record classic predict=classic 100
record ruled 'predict=classic rules=error.rules' 100
record learned "predict=learned model=$model" 100

check "names the place and the function" explains classic hinted "/rates.c:$(line_of hinted):[0-9]+: in hinted$"
check "gives our guess, GCC's and the truth" explains classic hinted '^  true \(ne\) +10\.00% +10\.00% +75\.00% +750$'
check "names the winner" explains classic hinted '^    hint .*: wins$'
check "names what it overruled" explains classic hinted '^    call .*: overruled$'
check "names what was combined" explains classic checked '^    call .* for true \(ne\): combined$'
check "a switch has a row for each arm" explains classic chosen '^  case 2 .* 30\.00% +300$'
check "a branch that never ran has no true rate" explains classic unused '^  arm +odds +GCC$'
check "a user's rule" explains ruled checked '^    error_call +2\.00% .*: wins$' --rules error.rules
check "says when the rules are missing" explains ruled checked 'compiled with other rules'
check "and then gives both probabilities" explains ruled checked '^  arm +odds replayed +GCC'
check "the facts that mattered to a model" explains learned checked \
    '^    x2\.72 +other\.path_calls = 1 +the other arm: calls with side effects' --model "$model"
check "a choice is shown by name" explains learned checked '^    x0\.61 +relation = eq ' --model "$model"

check "how often the line ran" explains classic hinted '^  runs +1000 times in training$'
check "its text" explains classic hinted '/rates.c:[0-9]+: if .*hinted'
check "a hint that the run contradicts" explains classic hinted '^  wrong-hint +an outcome hinted at 10% came up 75% '
check "the size level of a hot line" explains classic hinted '^  size level +no:'
check "and of one that never ran, with the reason" explains classic unused '^  size level +(max|balanced): [a-z]'
check "a line without a branch" says "nearest lines with one are $(line_of checked) and $(line_of hinted)\.$" \
    "$ODDS" explain classic "rates.c:$(($(line_of checked) + 1))"
check "has a count all the same" grep -E '^  runs +100 times' said.txt
check "and says what its call may do" grep -E '^  calls +report_error$' said.txt
check "a line before the first branch" refuses "nearest line with one is $(line_of checked)$" \
    "$ODDS" explain classic rates.c:1
check "a part of a name is no match" refuses 'no code in a file ates.c' \
    "$ODDS" explain classic "ates.c:$(line_of checked)"
check "a roundabout path" says 'in checked' "$ODDS" explain classic "$lab/../lab/rates.c:$(line_of checked)"
for place in rates.c rates.c:0 rates.c:6x :6; do
    check "usage: $place" status 2 "$ODDS" explain classic "$place"
done

two_branches() {
    echo 'void g(void); void f(int a, int *b) { if (a && *b) g(); }' >two.c &&
        with report=two "$GCC" -O2 -c two.c && [[ $("$ODDS" explain two two.c:1 | grep -c ': in f$') == 2 ]]
}
check "every branch of the line" two_branches
