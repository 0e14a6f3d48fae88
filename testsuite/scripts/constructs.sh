#!/bin/bash
# Unusual control flow, with the defaults and with every feature: the program prints what it prints
# when GCC alone compiles it. A first line "// flags: ..." adds options.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

every_feature=$(grep -v '^#' "$testsuite/long/features.txt" | xargs)
export OMP_WAIT_POLICY=passive

# runs_right KEYS OPTION...
runs_right() {
    with "$1" "$driver" "${flags[@]}" -fchecking "${@:2}" "$source" -o program &&
        ./program >output && [[ -s expected ]] && cmp expected output
}

prepare() {
    source=$1
    driver=$(driver_for "$source")
    read -ra flags < <(sed -n '1s|^// flags:||p' "$source")
    rm -f expected
    "$driver" "${flags[@]}" "$source" -o alone && ./alone >expected
}

for file in "$testsuite"/scripts/constructs/*; do
    prepare "$file"
    check "${file##*/}: defaults" runs_right "" -O3
    check "${file##*/}: every feature" runs_right "$every_feature" -O2 -g -fcompare-debug
done

# Plugins start in the order of their names' hashes, so several names are needed to try both sides.
with_others() {
    local name others=()
    for name in a b c d; do
        cp "$BUILD/plugins/damage.so" $name.so
        others+=("-fplugin=./$name.so" "-fplugin-arg-$name-"{kind=none,type=gimple,after=$1})
    done
    with "$2" "$driver" -O2 -S "$source" -o single.s &&
        runs_right "$2" -O2 -save-temps "${others[@]}" && diff single.s program-*.s &&
        "$driver" "${others[@]}" "-fplugin=$PLUGIN" -O2 -S "$source" -o later.s &&
        with "" "$driver" -O2 -S "$source" -o - | diff - later.s
}

prepare "$testsuite/scripts/constructs/irreducible.c"
for pass in einline profile_estimate switchlower; do
    check "other plugins with a pass after $pass" with_others $pass ""
done
check "other plugins, with every feature" with_others profile_estimate "$every_feature"

precompiled() {
    echo '#include <stdio.h>' >header.h && with "$1" "$driver" -O2 -fchecking header.h &&
        says '^! .*header.h.gch' runs_right "$1" -O2 -H -include header.h
}
check "a precompiled header, with every feature" precompiled "$every_feature"
