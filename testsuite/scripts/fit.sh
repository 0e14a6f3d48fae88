#!/bin/bash
# `odds fit`, and model files in the plugin and the command.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=lab/lab.sh
source "$testsuite/scripts/lab/lab.sh"

# fitted FILE NAME PERCENT: the file's last word on the heuristic is within a point of this.
fitted() {
    cat "$1" && awk -v name="$2" -v wanted="$3" '$1 == "set" && $2 == name { found = $3 + 0 }
        END { exit (found - wanted) ^ 2 > 1 }' "$1"
}

record two/few '' 100
record two/many '' 400 50
rules mine.rules '# My own.' 'add error_call 20% when calls matches "*error*"'

check "one program cannot be cross-validated" says 'Cannot cross-validate.*only one' \
    "$ODDS" fit two/few -o one.rules --rules mine.rules
check "an added rule is fitted" fitted one.rules error_call 10
check "the user's lines are kept" cmp -n "$(wc -c <mine.rules)" mine.rules one.rules
check "hints and proofs are left alone" status 1 grep -E '^set (hint|noreturn_call) ' one.rules
check "two programs are cross-validated" says 'Cross-validated by program, in 2 folds' \
    "$ODDS" fit two --heuristics -o both.txt --rules mine.rules
# Each program is then 30 points off on one of its three branches.
# shellcheck disable=SC2016 # awk expands it
check "each is scored by the fit to the other" awk '/^fitted, held out/ {
        found = ($5 - (0.3 ^ 2 + 0.65 ^ 2) / 3) ^ 2 < 0.005 ^ 2 } END { exit !found }' said.txt
check "programs weigh the same" fitted both.txt error_call 25
check "--folds 0" says 'Not cross-validated' "$ODDS" fit two -o plain.rules --folds 0
check "the plugin takes the result" silent with rules=plain.rules "$GCC" -O2 -S "$lab/rates.c"

# Alone, each would be fitted to 10%, and together they would give 1.2%.
rules twins.rules 'add one 50% ds when calls matches "*error*"' 'add two 50% ds when calls matches "*error*"'
jointly() {
    "$ODDS" fit two/few -o joint.rules --rules twins.rules &&
        scores '.two_way | total("DS theory") | .branches == 1 and .error < 0.001' two/few --rules joint.rules
}
check "rules are fitted jointly" jointly
beside_model() {
    "$ODDS" fit two/few -o beside.rules --rules mine.rules --predict learned &&
        fitted beside.rules error_call 10 && grep -x 'set learned on' beside.rules
}
check "rules are fitted beside the model" beside_model

# In this program calls are likely and stores are not, which no built-in predictor expects.
record_contrary() {
    {
        echo 'int flag; __attribute__((noipa)) void work(void) {}'
        for i in {1..60}; do
            echo "__attribute__((noipa)) void calls$i(int x) { if (x == $i) work(); }"
            echo "__attribute__((noipa)) void stores$i(int x) { if (x != $i) flag = 1; }"
        done
        echo 'int main(void) { for (int i = 0; i < 100; i++) { int miss = i < 5;'
        for i in {1..60}; do echo "calls$i($i + miss); stores$i($i + miss);"; done
        echo '} }'
    } >contrary.c &&
        "$GCC" -O1 -fprofile-generate contrary.c -o contrary && ./contrary &&
        with report=contraries/a "$GCC" -O1 -fprofile-use contrary.c -o contrary &&
        cp -r contraries/a contraries/b
}
record_contrary
check "a model is trained and cross-validated" says '^fitted, held out +95\.[0-9]+% +0\.00' \
    "$ODDS" fit contraries -o own.model
check "GCC's figures stand beside it" grep -E '^GCC +[0-9]\.[0-9]+% ' said.txt
check "the model scores well" scores '.two_way | total("learned") | (.hit | near(0.95)) and .error < 0.01' \
    contraries --model own.model
again() {
    "$ODDS" fit contraries -o again.model --folds 0 && cmp own.model again.model
}
check "the same runs give the same model" again
changes_code() {
    with "predict=learned model=own.model" "$GCC" -O2 -S contrary.c -o own.s &&
        with predict=classic "$GCC" -O2 -S contrary.c -o classic.s && differ own.s classic.s
}
check "the plugin uses it" changes_code

# both_refuse PATTERN FILE
both_refuse() {
    refuses "$2.*$1" with "predict=learned model=$2" "$GCC" -O2 -S "$lab/rates.c" &&
        refuses "$2.*$1" "$ODDS" score two --model "$2"
}
# patched FILE OFFSET BYTES
patched() {
    cp own.model "$1" && printf %b "$3" | dd "of=$1" bs=1 "seek=$2" conv=notrunc status=none
}
head -c -1 own.model >short.model
: >empty.model
patched flipped.model 40 '\xff'
patched newer.model 12 '\x02'
check "a model cut short" both_refuse 'damaged or cut short' short.model
check "a damaged model" both_refuse 'checksum is wrong' flipped.model
check "an empty model" both_refuse 'not a model' empty.model
check "rules given as a model" both_refuse 'not a model' mine.rules
check "a model of a newer format" both_refuse 'format version 2' newer.model
check "a model that needs an unknown fact" both_refuse "needs the fact 'moon_phase'" "$lab/mismatched.model"
check "a missing model" both_refuse 'No such file' absent.model
check "the built-in model passes the checks of a user's" scores \
    '.two_way | total("combined") | .hit_change == 0 and .error_change == 0' \
    two --model "$root/predict/default.model"
check "the built-in model is at most 300 KB" test "$(wc -c <"$root/predict/default.model")" -le 300000

keeps_old() {
    mkdir empty && echo old >kept.rules && ! "$ODDS" fit empty -o kept.rules && [[ $(<kept.rules) == old ]]
}
check "a failed fit leaves the old file" keeps_old
check "an output that cannot be written" refuses 'cannot write nowhere/x.rules' "$ODDS" fit two -o nowhere/x.rules
check "rules from a pipe cannot be kept" refuses 'not a pipe' "$ODDS" fit two -o x.rules --rules <(cat mine.rules)
check "nothing to fit" refuses 'nothing to fit' "$ODDS" fit two -o x.rules --predict learned --rules <(
    echo 'odds-rules 1' && "$ODDS" score two --json | jq -r '.two_way.heuristics[] | "set \(.name) off"')
for wrong in 'two' '-o x' 'two -o x --folds 1' 'two -o x --folds many' 'two -o x --predict classic'; do
    # shellcheck disable=SC2086 # several arguments
    check "usage: fit $wrong" status 2 "$ODDS" fit $wrong
done
