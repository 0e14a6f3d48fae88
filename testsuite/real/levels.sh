#!/bin/bash
# Every answer of odds.h against GCC's own, before every pass, on real programs. PROGRAMS chooses
# others, BUILDS other flags (separated by commas), and JOBS limits the compilers.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

IFS=, read -ra builds <<<"${BUILDS:--O2,-O2 -fprofile-use,-Os}"

# agrees PROGRAM FLAGS: a difference is an error, and fails the build.
agrees() {
    local executable
    executable=$("$root/bench/run" build --gcc "$GCC" --build "$BUILD" --jobs "${JOBS:-$(nproc)}" \
        --tag real-levels "--flags=$2 odds -fplugin=$BUILD/plugins/same_answers.so" "$1") &&
        cat "$(dirname "$executable")"/*.log | awk -v "name=$1" -v "flags=$2" '
            /^same answers/ { no += $3; balanced += $5; max += $7; explained += $11; jumps += $13 }
            END { printf "%-10s %-18s %10d %10d %10d %7.1f%%\n", name, flags, no, balanced, max,
                      jumps ? 100 * explained / jumps : 0
                  exit !(no + balanced + max) }' >>table.txt
}

printf '%-10s %-18s %10s %10s %10s %8s\n' program flags no balanced max reasons >table.txt
for program in ${PROGRAMS:-zlib tinyscheme snappy}; do
    for flags in "${builds[@]}"; do
        check "$program: $flags" agrees "$program" "$flags"
    done
done
