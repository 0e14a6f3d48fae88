#!/bin/bash
# The manual's way to run GCC's own testsuite with the plugin, and the directives in it.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/pages.sh
source "$testsuite/lib/pages.sh"

install_for_pages && mkdir source || exit
export gcc_source=$PWD/source
tests=$gcc_source/gcc/testsuite/gcc.dg/tree-ssa
tar -xf /usr/src/gcc-12/gcc-12.*.tar.xz -C source --strip-components=1 --wildcards \
    '*/contrib/test_installed' '*/gcc/testsuite/'{lib,config,gcc.dg/tree-ssa/{tree-ssa.exp,ssa-dom-thread-\*}} || exit

# Two more tests, under names that the page's command selects.
sed -n '/^\/\* testsuite\/odds.dg\/negative.c/,/^}/p' "$root/docs/dejagnu.md" |
    sed 's/odds:/-fplugin-arg-odds-/' >"$tests/ssa-dom-thread-kept.c"
sed 's/ends 10%/ends 90%/' "$tests/ssa-dom-thread-kept.c" >"$tests/ssa-dom-thread-wrong.c"

only_the_wrong_test_fails() {
    grep -E '^(FAIL|ERROR|UNRESOLVED)' run/gcc.sum |
        diff - <(echo 'FAIL: gcc.dg/tree-ssa/ssa-dom-thread-wrong.c branch of line 10 ends at 90%')
}

check "the page's commands run" follow "$root/docs/dejagnu.md" run "run with GCC's source"
check "GCC's tests pass" grep '^PASS: .*ssa-dom-thread-[0-9]*.c scan-tree-dump' run/gcc.sum
check "the report blames passes" grep -E 'tree-(thread|dom)' run.out
check "dg-profile-kept-by works there" grep '^PASS: .*kept.c profile kept' run/gcc.sum
check "so does dg-branch-ends" grep '^PASS: .*kept.c branch of line' run/gcc.sum
check "only the wrong test fails" only_the_wrong_test_fails
