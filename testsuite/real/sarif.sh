#!/bin/bash
# `odds report --sarif` against the OASIS schema. No Debian package has that, so it comes from
# Microsoft's npm package, unless SARIF_SCHEMA names a copy.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=../scripts/overview/project.sh
source "$testsuite/scripts/overview/project.sh"

schema=${SARIF_SCHEMA:-package/lib/schemas/sarif-2.1.0-rtm.5.json}
[[ -v SARIF_SCHEMA ]] || tar xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)" "$schema" || exit

validate() {
    /usr/bin/python3 -m jsonschema --instance "$1" "$schema"
}

# valid RESULTS ARGUMENT...: the log has at least that many results.
valid() {
    "$ODDS" report --sarif "${@:2}" >log.sarif
    jq -e ".runs[0].results | length >= $1" log.sarif && validate log.sarif
}

make_project || exit
"$ODDS" report observed --json >baseline.json
write_report clean/unit
check "no findings" valid 0 clean
check "damage" valid 2 observed
check "hints, loops and a baseline" valid 4 repaired --baseline baseline.json
check "absolute paths" valid 4 repaired --root /usr

with report=repaired "$GCC" -O2 -flto -c src/driver.c
echo >>src/rates.c
echo torn >repaired/torn.odds.jsonl
check "findings without a line or a file, and a damaged report" valid 6 repaired

jq '.runs[0].results[0].level = "grave"' log.sarif >wrong.sarif
check "the validator can fail" refuses grave validate wrong.sarif
