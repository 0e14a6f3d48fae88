#!/bin/bash
# Holds the plugin's findings on some of Lua's files against GCC's dump after every pass.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

"$root/bench/run" fetch lua5.4 || exit 2
for file in ${FILES:-lfunc lstring ltable ltablib lutf8lib}; do
    source=$(find "${ODDS_CACHE:-$HOME/.cache/odds}/bench/sources/lua5.4" -name "$file.c")
    for level in O2 O3; do
        mkdir "$file-$level" &&
            with "observe verify=warn" "$GCC" "-$level" -fdiagnostics-plain-output -c "$source" \
                -fdump-{tree-all,ipa-inline,rtl-all}-blocks-details -o "$file-$level/unit.o" \
                2>"$file-$level/warnings" || exit 2
    done
done
python3 "$testsuite/real/compare_dumps.py" table.txt ./*-O[23] | tee verdicts.txt || exit 2
# The dumps take half a gigabyte.
grep -q ^FAIL verdicts.txt || rm -r ./*-O[23]
