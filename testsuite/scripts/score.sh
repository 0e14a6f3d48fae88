#!/bin/bash
# `odds score` on reports of programs whose true rates are known by construction.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=lab/lab.sh
source "$testsuite/scripts/lab/lab.sh"

# The figures below then rest on no built-in guess.
rules fixed.rules 'add error_call 2% when calls matches "*error*"'
rules wrong.rules 'set learned off' 'set call 99%'
record all/few predict=classic 100
record all/many predict=classic 400 50

check "counts the branches that ran" scores \
    '.programs == 1 and (.two_way | .share == 0.75 and total("combined").branches == 3)' all/few
check "a hint that is wrong" scores \
    '.two_way | row("hint") | .branches == 1 and (.share | near(1 / 3)) and (.hit | near(0.25))
     and (.perfect | near(0.75)) and (.error | near(0.65 * 0.65))
     and (.gcc_hit | near(0.25)) and (.gcc_error | near(0.65 * 0.65))' all/few
check "a known trip count" scores \
    '.two_way | row("known_trips") | (.hit | near(0.98)) and (.error | near(0))' all/few
check "a heuristic that is off has its row" scores \
    '.two_way | row("call") | .use == "off" and .branches > 0' all/few
check "the model has its row when it is off" scores \
    '.two_way | row("learned").branches == 3 and row("learned").use == "off"
     and total("learned").branches == 0' all/few --predict classic
check "the totals" scores \
    '.two_way | total("combined") | (.hit | near((0.9 + 0.25 + 0.98) / 3))
     and (.perfect | near((0.9 + 0.75 + 0.98) / 3))
     and (.error | near((0.08 * 0.08 + 0.65 * 0.65) / 3))' all/few --rules fixed.rules
check "what decided splits the branches" scores \
    '[.two_way.totals[].branches] == [3, 2, 0, 1, 0]' all/few
check "the same without the model" scores \
    '[.two_way.totals[].branches] == [3, 2, 1, 0, 0]' all/few --predict classic

rules cases.rules 'set learned off' 'add second 90% when first_case == 2'
check "a switch is scored apart" scores \
    '.many_way | .share == 0.25 and (total("combined") | .branches == 1 and (.hit | near(0.3))
     and (.perfect | near(0.6)))' all/few --rules cases.rules

mapfile -t all_off < <(jq -r '.two_way.heuristics[].name | select(. != "second") | "set \(.) off"' score.json)
rules none.rules "${all_off[@]}"
check "arms that tie share the hits" scores \
    '(.two_way | total("no prediction") | .branches == 3 and (.hit | near(0.5)))
     and (.many_way | total("no prediction") | (.hit | near(0.25))
          and (.error | near((0.35 * 0.35 + 0.05 * 0.05 + 0.23 * 0.23 + 0.17 * 0.17) / 2)))' \
    all/few --rules none.rules

check "programs weigh the same, however long they ran" scores \
    '.programs == 2 and (.two_way | row("error_call").hit | near(0.75))' all --rules fixed.rules
check "--by-program" scores \
    '[.two_way.by_program[] | .name, (.perfect * 300 | round)] == ["all/few", 263, "all/many", 233]' \
    all/few all/many --by-program
check "the change against the defaults" scores \
    '.two_way | (row("call").hit_change | near((0.1 + 0.75 + 0.98 - 0.9 - 0.25 - 0.02) / 3))
     and (total("combined").hit_change | near(-0.8 / 3))
     and row("hint").hit_change == 0' all/few --predict classic --rules wrong.rules
check "no change without rules or a model" scores \
    '.two_way | total("combined") | has("hit_change") | not' all/few
check "the table" says '^hint +first +1 +33\.3% +25\.00% +75\.00% +25\.00% +0\.4225 +0\.4225$' \
    "$ODDS" score all/few
check "the table shows the change" says '^combined .* -26\.67 +\+0\.[0-9]{4}$' \
    "$ODDS" score all/few --predict classic --rules wrong.rules

# replays KEYS ARGUMENT...: on real code, where every branch is made to count as run.
replays() {
    rm -rf real counted && mkdir counted &&
        with "report=real $1" "$GCC" -O2 -D_GNU_SOURCE "-I$root" -S \
            "$root"/{predict/rules,predict/rules_scan,tool/callgrind}.c || return
    for report in real/*; do
        jq -c 'if .counts then .counts |= map(1) | .runs = 1 else . end' "$report" \
            >"counted/${report#*/}"
    done
    scores '.changed == 0 and (.two_way | total("combined").branches > 100)' counted "${@:2}"
}
rules busy.rules 'add failing 3% when calls matches "*FAIL*" or left_name matches "k?nd" and is_true' \
    'add bigger 70% ds when path_size > other.path_size' 'set pointer 10% first before loop_exit'
for predict in classic learned; do
    check "replay equals compile: $predict" replays "predict=$predict" --predict "$predict"
    check "replay equals compile: $predict with rules" \
        replays "predict=$predict rules=busy.rules" --predict "$predict" --rules busy.rules
    check "replay without those rules differs: $predict" \
        scores '.changed > 10' counted --predict "$predict"
done
check "replay equals compile: a user's model" \
    replays "predict=learned model=$lab/v1/small.model" --model "$lab/v1/small.model"

# survives PATTERN SED_SCRIPT: a copy of a report that is damaged so is named, and left out whole.
survives() {
    rm -rf damaged && cp -r all/few damaged &&
        sed -E "$2" all/many/* | sed 's/"symbol":"/&copy/' >damaged/bad.odds.jsonl &&
        status 1 "$ODDS" score damaged --json >score.json 2>errors.txt &&
        grep -E "^odds: damaged/bad.odds.jsonl:[0-9]+: .*$1" errors.txt &&
        holds '.two_way | total("combined") | .branches == 3 and (.perfect | near(2.63 / 3))' score.json
}
check "damage: cut short" survives 'cut short' '/"end"/d'
check "damage: a line number in quotes" survives "'line' must be a number" '/^\{"runs"/s/"line":([0-9]+)/"line":"\1"/'
check "damage: a function's line" survives 'in its function, on line [0-9]+: ' 's/"entries":/&:/'
check "damage: empty" survives 'cut short' 'd'
check "damage: not JSON" survives 'expected' 's/"counts":/"counts" /'
check "damage: another format" survives 'not a report' '1s/odds-report/other/'
check "damage: a newer version" survives 'upgrade' '1s/"version":1/"version":2/'
check "damage: no list of facts" survives 'lists of facts' '2d'
check "damage: a negative count" survives 'malformed' 's/"counts":\[/&-/'

with report=unrun "$GCC" -O2 -c "$lab/rates.c" -o plain.o
mkdir empty
check "reports without counts" refuses 'no recorded branch ran.*-fprofile-use' "$ODDS" score unrun
check "a program without counts is left out" says 'unrun is left out' "$ODDS" score unrun all/few
check "a folder without reports" refuses 'empty holds no reports' "$ODDS" score empty
check "a missing folder" refuses 'cannot read the folder nowhere' "$ODDS" score nowhere
for wrong in '' '--predict best all' '--worst 3 all' '--predict classic --model m all' \
    '--trace t --rules r program'; do
    # shellcheck disable=SC2086 # several arguments
    check "usage: score $wrong" status 2 "$ODDS" score $wrong
done

check "a report, rules and a model of version 1 still open" scores \
    '(.two_way | (row("error_call").hit | near(0.9)) and (row("hint").hit | near(0.25))
      and row("learned").branches == 3) and (.many_way | total("combined").hit | near(0.6))' \
    "$lab/v1" --rules "$lab/v1/small.rules" --model "$lab/v1/small.model"
sed 's/"path_calls"/"forgotten"/' "$lab"/v1/*.odds.jsonl >empty/old.odds.jsonl
check "a fact that reports lack is mentioned" says 'lack these facts.*path_calls' "$ODDS" score empty
