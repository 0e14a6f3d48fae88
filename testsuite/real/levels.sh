#!/bin/bash
# Every answer of odds.h against GCC's own, before every pass, on real programs. PROGRAMS chooses
# others, BUILDS other flags (separated by commas), and JOBS limits the compilers. An empty MEDDLE
# leaves out the builds with random changes.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

IFS=, read -ra builds <<<"${BUILDS:--O2,-O2 -fprofile-use,-Os}"
tag=real-levels-$("$GCC" -dumpversion)

# agrees PROGRAM FLAGS: a difference is an error, and fails the build.
agrees() {
    local executable
    executable=$(build_program "$1" "$tag" "$2 odds -fplugin=$BUILD/plugins/same_answers.so") &&
        cat "$(dirname "$executable")"/*.log | awk -v "name=$1" -v "flags=$2" '
            /^same answers/ { no += $3; balanced += $5; max += $7; explained += $11; jumps += $13 }
            END { printf "%-10s %-18s %10d %10d %10d %7.1f%%\n", name, flags, no, balanced, max,
                      jumps ? 100 * explained / jumps : 0
                  exit !(no + balanced + max) }' >>table.txt
}

# survives PROGRAM FLAGS: after random changes of its profile, the program still does the same.
survives() {
    cc -shared -fPIC "-I$root" "$testsuite/plugins/meddle.c" -o meddle.so &&
        build_program "$1" "$tag" "$2 -fchecking odds -fplugin=meddle.so" &&
        check_program "$1" "$tag"
}

printf '%-10s %-18s %10s %10s %10s %8s\n' program flags no balanced max reasons >table.txt
for program in ${PROGRAMS:-zlib tinyscheme snappy}; do
    for flags in "${builds[@]}"; do
        check "$program: $flags" agrees "$program" "$flags"
        [[ ! ${MEDDLE-yes} ]] || check "$program: $flags, changed at random" survives "$program" "$flags"
    done
done
