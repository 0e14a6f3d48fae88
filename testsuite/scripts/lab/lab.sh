# shellcheck shell=bash
# What the tests of score, rules, fit, explain and report files share.
# shellcheck disable=SC2154 # lib/script.sh comes first, and sets $testsuite
lab=$testsuite/scripts/lab

# record DIR KEYS DRIVER_ARGUMENT...: reports of rates.c alone, with the counts of one run.
record() {
    if [[ ! -x instrumented ]]; then
        "$GCC" -O2 -fprofile-generate -c "$lab/rates.c" &&
            "$GCC" "$lab/driver.c" rates.o -lgcov -o instrumented || return
    fi
    rm -f rates.gcda && ./instrumented "${@:3}" &&
        with "report=$1 $2" "$GCC" -O2 -fprofile-use -c "$lab/rates.c"
}

# rules FILE LINE...
rules() {
    printf '%s\n' 'odds-rules 1' "${@:2}" >"$1"
}

# line_of MARK: the line of rates.c with this comment.
line_of() {
    grep -n "/\* $1 \*/" "$lab/rates.c" | cut -d: -f1
}

# holds CONDITION FILE: jq's verdict on the JSON of a score.
holds() {
    jq -e 'def near(x): (. - x | fabs) < 0.00001;
           def row(n): .heuristics[] | select(.name == n);
           def total(n): .totals[] | select(.name == n);'"[$1] == [true]" "$2" || ! cat "$2"
}

# scores CONDITION ARGUMENT...
scores() {
    "$ODDS" score --json "${@:2}" >score.json && holds "$1" score.json
}

# status NUMBER COMMAND...: the command ends with this status.
status() {
    "${@:2}"
    (($? == $1))
}
