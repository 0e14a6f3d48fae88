#!/bin/bash
# Link-time optimisation, with the plugin on either command line or both.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

# runs_right COMPILE_KEYS LINK_KEYS OPTION...: where the keys are "absent", so is the plugin.
runs_right() {
    run "$1" -c "$source" -o sample.o && run "$2" "${@:3}" sample.o -o sample &&
        ./sample | cmp - expected.out
}

run() {
    if [[ $1 == absent ]]; then
        silent "$driver" -O2 -flto -fchecking "${@:2}"
    else
        silent with "$1" "$driver" -O2 -flto -fchecking "${@:2}"
    fi
}

observe_changes_nothing() {
    runs_right absent absent && mv sample alone && runs_right observe observe && cmp sample alone
}

for source in "$inputs"/sample.*; do
    driver=$(driver_for "$source")
    name=$(basename "$source")
    "$driver" "$source" -o plain && ./plain >expected.out || exit 2
    check "$name: plugin on both lines" runs_right "" ""
    check "$name: only when compiling" runs_right "" absent
    check "$name: only when linking" runs_right absent ""
    check "$name: a partition for each function" runs_right "" "" -flto=2 -flto-partition=max
    check "$name: no partitions" runs_right "" "" -flto-partition=none
    check "$name: observe" observe_changes_nothing
done

# A link applies every hint that has no site. So a hinted branch keeps the probability that a rule
# gave it, at a link without that rule, only if its site came along.
site_crosses_the_link() {
    driver=$GCC
    printf '%s\n' 'odds-rules 1' 'add any_call 77% before hint when path_calls' >outranks.rules
    run rules=outranks.rules -c "$inputs/site.c" -o site.o &&
        run "" -r -flinker-output=nolto-rel site.o -fdump-tree-optimized=site.dump &&
        grep -F '[77.00%]' site.dump
}

check "a hinted branch's site crosses the link" site_crosses_the_link
check "an inlined thunk" silent with "" "$GXX" -O2 -flto -fchecking "$inputs/thunk.cc" -o thunk
