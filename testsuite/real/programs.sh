#!/bin/bash
# Real programs, built with the plugin and run. PROGRAMS chooses others; JOBS limits the compilers.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

runs_right() {
    build_program "$program" real-odds "$1" && check_program "$program" real-odds
}

observe_changes_nothing() {
    local alone observed
    alone=$(build_program "$program" real-gcc -O2) &&
        observed=$(build_program "$program" real-observe "-O2 odds:observe odds:verify") &&
        cmp "$alone" "$observed"
}

for program in ${PROGRAMS:-lua5.4 sqlite3 zlib yaml-cpp}; do
    builds=(-O2 -O3 "-O2 -flto")
    # These two take too long on SQLite's one huge file.
    [[ $program == sqlite3 ]] || builds+=("-O2 -fchecking" "-O2 -g -fcompare-debug")
    for flags in "${builds[@]}"; do
        check "$program: $flags" runs_right "$flags odds"
    done
    check "$program: observe" observe_changes_nothing
done
