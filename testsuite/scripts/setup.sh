#!/bin/bash
# The set-up scripts and the test runner, with stand-ins for the package tools.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

# mock NAME COMMANDS
mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"mocks/$1" && chmod +x "mocks/$1"
}

mkdir mocks
log=$PWD/installed.txt
mock dpkg-query "case \$3 in libjansson-dev) exit 1 ;; *) echo install ok installed ;; esac"
mock apt-get "echo apt-get \$* >>$log"
mock sudo "echo sudo >>$log; exec \"\$@\""
mock late-gcc "test -f $log && exec $GCC \"\$@\""

# deps_as USER_ID MAKE_ARGUMENT...
deps_as() {
    mock id "echo $1" && rm -f "$log" &&
        PATH=$PWD/mocks:$PATH make -C "$root" "BUILD=$PWD/build" deps "${@:2}" && cat "$log"
}

installs_what_is_missing() {
    deps_as 0 && grep -q 'install.*recommends libjansson-dev$' "$log" && ! grep sudo "$log"
}

# Make runs the recipe for an included file even with --dry-run.
needs_only_building_packages() {
    mock dpkg-query "case \$3 in libjansson-dev | dejagnu) exit 1 ;; *) echo install ok installed ;; esac"
    deps_as 0 && grep dejagnu "$log" && deps_as 0 --dry-run all >/dev/null && grep 'recommends libjansson-dev$' "$log"
}

# judged NAME SCRIPT_TEXT: the runner's sum for a script.
judged() {
    echo "$2" >"$1.sh" && BUILD=$PWD/build "$testsuite/run" "$1" "$1.sh" &&
        "$testsuite/tally" results.txt "build/test/$1.results"
}

dying_dejagnu() {
    mock runtest 'echo PASS: a >odds.sum; exit 137' && touch dying.exp &&
        PATH=$PWD/mocks:$PATH BUILD=$PWD/build "$testsuite/run" dying-dg dying.exp
}

no_micromamba() {
    mkdir -p few && for tool in dirname mkdir rm awk grep; do
        ln -sf "$(command -v $tool)" few/
    done && PATH=$PWD/few ODDS_CACHE=$PWD/cache "$root/setup/matrix" matrix 16
}

check "deps installs what is missing" installs_what_is_missing
check "building alone needs no tools of the tests" needs_only_building_packages
check "deps uses sudo unless run by root" says '^sudo$' deps_as 1000
check "later goals see what deps installed" deps_as 0 -j4 GCC=late-gcc "$PWD/build/compiler"
check "the matrix asks for micromamba" refuses 'GCC 16 .* needs micromamba' no_micromamba
check "passes are counted" says '^2 passed, 0 failed$' judged good 'echo PASS: a; echo PASS: b'
check "so are failures" refuses '^1 passed, 1 failed$' judged bad 'echo PASS: a; echo FAIL: b'
check "and a test that dies" refuses '^1 passed, 1 failed$' judged dying 'echo PASS: a; exit 3'
check "and DejaGnu, if it dies after a pass" says 'FAIL: ended with status 137' dying_dejagnu
check "and a test with no result" refuses '^0 passed, 1 failed$' judged mute true
