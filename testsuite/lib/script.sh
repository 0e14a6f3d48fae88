# shellcheck shell=bash
# What the test scripts share. They run in a scratch folder; see docs/testing.md.
set -u -o pipefail

testsuite=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
# shellcheck disable=SC2034 # for the scripts
root=$(dirname "$testsuite") inputs=$testsuite/scripts/inputs

# check NAME COMMAND...: one result. The command's output is shown if it fails.
check() {
    if "${@:2}" >check.log 2>&1; then
        echo "PASS: $1"
    else
        echo "FAIL: $1"
        sed 's/^/    /' check.log >&2
    fi
}

# with KEYS DRIVER ARGUMENT...: runs the driver with the plugin and these space-separated keys.
with() {
    local keys
    read -ra keys <<<"$1"
    "$2" "-fplugin=$PLUGIN" "${keys[@]/#/-fplugin-arg-odds-}" "${@:3}"
}

driver_for() {
    case $1 in
    *.c) echo "$GCC" ;;
    *.cc) echo "$GXX" ;;
    *) echo "$GFORTRAN" ;;
    esac
}

# build_program NAME TAG FLAGS: builds a program of the benchmark, and prints the executable's path.
build_program() {
    "$root/bench/run" build --gcc "$GCC" --build "$BUILD" ${JOBS:+--jobs "$JOBS"} --tag "$2" \
        "--flags=$3" "$1"
}

# check_program NAME TAG: that build gives the output of plain GCC's.
check_program() {
    "$root/bench/run" check ${JOBS:+--jobs "$JOBS"} --tag "$2" "$1"
}

# says PATTERN COMMAND...: the command succeeds, and a line of its output matches.
says() {
    "${@:2}" 2>&1 | tee said.txt && grep -qE -- "$1" said.txt
}

# refuses PATTERN COMMAND...: the command fails, and a line of its output matches.
refuses() {
    ! "${@:2}" 2>&1 | tee said.txt && grep -qE -- "$1" said.txt
}

silent() {
    "$@" 2>&1 | tee said.txt && [[ ! -s said.txt ]]
}

differ() {
    [[ -s $1 && -s $2 ]] && ! cmp -s "$1" "$2"
}

# The rows of a verify table on standard input, without its heading and total.
table_rows() {
    awk '$1 == "total" { inside = 0 } inside; $1 == "pass" && $2 == "new" { inside = 1 }'
}
