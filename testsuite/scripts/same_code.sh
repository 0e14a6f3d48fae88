#!/bin/bash
# What must leave the generated code as it is.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

# object NAME KEYS OPTION...
object() {
    with "$2" "$driver" "${@:3}" -c "$source" -o "$1.o"
}

# as_gcc_alone KEYS OPTION...
as_gcc_alone() {
    "$driver" "${@:2}" -c "$source" -o alone.o && object observed "$@" && cmp alone.o observed.o
}

# as_by_default KEYS OPTION...
as_by_default() {
    object other "$1" -O3 "${@:2}" && cmp default.o other.o
}

changes_code_but_not_meaning() {
    "$driver" -O3 -c "$source" -o alone.o && object default "" -O3 && differ alone.o default.o &&
        "$driver" alone.o -o alone && "$driver" default.o -o default &&
        ./alone >alone.out && ./default >default.out && [[ -s alone.out ]] &&
        cmp alone.out default.out
}

for source in "$inputs"/sample.*; do
    driver=$(driver_for "$source")
    name=$(basename "$source")
    check "$name: observe at -O2 -g" as_gcc_alone observe -O2 -g -gno-record-gcc-switches
    check "$name: observe while reporting at -O3" as_gcc_alone "observe verify costs" -O3
    check "$name: observe at -Os" as_gcc_alone "observe verify=warn" -Os
    check "$name: disable" as_gcc_alone disable -O2
    check "$name: skip everything" as_gcc_alone "skip=*" -O2
    check "$name: -O0" as_gcc_alone "" -O0
    check "$name: other code, same output" changes_code_but_not_meaning
    for keys in "verify costs" "verify=warn pass=tree-*" report=reports; do
        check "$name: $keys" as_by_default "$keys"
    done
    check "$name: dumps and -fopt-info" as_by_default "" -fopt-info-all=info.txt -fdump-ipa-all
    check "$name: -fchecking" as_by_default "" -fchecking
    MALLOC_PERTURB_=165 check "$name: frequent garbage collection" \
        as_by_default "" --param ggc-min-expand=1 --param ggc-min-heapsize=0
    for level in -O2 -O3; do
        check "$name: $level -g -fcompare-debug" silent object debug "" $level -g -fcompare-debug
    done
done
