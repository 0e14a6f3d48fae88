#!/bin/bash
# Testing a switch's hinted case first must never change what a program does.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

source=$inputs/hot_cases.c
"$GCC" -O0 "$source" -o plain && ./plain >wanted.txt

# runs_alike KEYS OPTION...
runs_alike() {
    with "$1" "$GCC" -fchecking "${@:2}" "$source" -o rewritten && ./rewritten | cmp - wanted.txt
}

# rewrites COUNT KEYS OPTION...: so many switches have a test ahead of them.
rewrites() {
    with "$2" "$GCC" "${@:3}" -S "$source" -fopt-info-optimized-optall=info.txt &&
        [[ $(grep -c 'tested ahead of its switch' info.txt) == "$1" ]]
    local status=$?
    rm -f info.txt
    return $status
}

keeps_checksums() {
    with "" "$GCC" -O2 -fprofile-generate "$source" -o trained && ./trained >trained.txt &&
        cmp trained.txt wanted.txt &&
        silent "$GCC" -O2 -fprofile-use -Werror=missing-profile "$source" -o trained
}

for options in -O1 -O2 -O3 "-O2 -g -fcompare-debug" "-O2 -flto" "-O2 -fno-jump-tables"; do
    # shellcheck disable=SC2086 # several words
    check "same output with $options" runs_alike "" $options
done
check "same output without repair" runs_alike repair=off -O2
check "every switch is rewritten" rewrites 11 "" -O2
check "none under observe" rewrites 0 "observe warn=hints" -O2
check "none at -Os" rewrites 0 "" -Os
check "a profile made with the plugin fits a build without it" keeps_checksums
