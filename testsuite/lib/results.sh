# shellcheck shell=bash
# Files of `PASS: name` and `FAIL: name` lines, and their sum.

# tally FILE: lists the failures, and fails if there are any or if nothing passed.
tally() {
    awk '/^PASS: / { passed++ }
         /^FAIL: / { failed++; print }
         END { printf "%d passed, %d failed\n", passed, failed; exit failed || !passed }' "$1"
}

start_results() {
    results=$1
    mkdir -p "$(dirname "$results")" && : >"$results"
}

# labelled NAME: puts NAME before the name of each result, and drops all other lines.
labelled() {
    awk -v name="$1" '/^(PASS|FAIL): / { print $1, name ":" substr($0, 6) }'
}

# stage NAME FILE COMMAND...: adds the results that COMMAND leaves in FILE. If there is no FILE, or
# it does not explain a failure, the command's status is a result.
stage() {
    local name=$1 file=$2 verdict=PASS
    echo "== $name"
    rm -f "$file"
    "${@:3}" || verdict=FAIL
    [[ -f $file ]] && labelled "$name" <"$file" >>"$results"
    grep -qs "^$verdict: " "$file" || echo "$verdict: $name" >>"$results"
}
