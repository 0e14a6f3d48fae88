#!/bin/bash
# The plugin says nothing unless asked, and nothing at all where no code is made or in a configure
# check. recipes.sh runs the real configure programs.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

loud="observe verify costs warn=hints,cold report=reports"
damaged=$testsuite/odds.dg/damage/switch_lowering.c

# as_without KEYS DRIVER ARGUMENT...: both streams are those of the compiler alone, and no report is left.
as_without() {
    rm -rf reports
    "${@:2}" >alone.out 2>alone.err && with "$@" >with.out 2>with.err &&
        diff alone.out with.out && diff alone.err with.err && [[ ! -e reports ]]
}

# compiles_at PATH CHECK: a check of the keys on a copy of the damaging source, from its own folder.
compiles_at() (
    mkdir -p "$(dirname "$1")" && cp "$damaged" "$1" && cd "$(dirname "$1")" &&
        "${@:2}" "$loud" "$GCC" -O2 -c "$(basename "$1")"
)

for source in "$inputs"/sample.*; do
    for mode in -E -M -fsyntax-only; do
        flags=(-O2 "$mode" "$source")
        [[ $source == *.f90 ]] && flags+=(-cpp)
        check "$(basename "$source") under $mode" \
            as_without "$loud" "$(driver_for "$source")" "${flags[@]}"
    done
done
check "nothing unasked, with all warnings on" as_without "" "$GCC" -O2 -Wall -Wextra -c "$damaged"

for probe in conftest.c sub/conftest.c b/CMakeFiles/{CMakeScratch/TryCompile-x,CMakeTmp}/src.c \
    b/CMakeFiles/3.25.1/CompilerIdC/CMakeCCompilerId.c b/meson-private/tmp1/testfile.c; do
    check "a check in $probe" compiles_at "$probe" as_without
done
for source in conftests.c my_conftest.c conftest.d/real.c b/CMakeFiles/app.dir/made.c; do
    check "$source is no check" compiles_at "$source" says '^total' with
done
echo 'int main(void) { return 0; }' >conftest.c
check "a check's link with -flto" as_without "$loud" "$GCC" -O2 -flto conftest.c -o conftest
touch confdefs.h
check "and one that names no output" as_without "$loud" "$GCC" -O2 -flto conftest.c
check "a check still finds a wrong key" refuses "unknown key 'verfy'" with verfy "$GCC" -c conftest.c
check "and a missing file" refuses "absent.rules" with rules=absent.rules "$GCC" -c conftest.c

check "verify=warn stays a warning under -Werror" says "warning: odds" \
    with "observe verify=warn" "$GCC" -O2 -Werror -c "$damaged"
check "and GCC's own warnings stay errors" refuses "error: .*-Werror=stack-usage" \
    with "observe verify=warn" "$GCC" -O2 -Werror -Wstack-usage=0 -c "$damaged"
