#!/bin/bash
# odds profile: merging, checking, and files that have been saved differently or damaged.
# shellcheck source=portable/portable.sh
source "$(dirname "$0")/portable/portable.sh"

train first && train second reversed && train again || exit 2

check "the same run in another folder gives the same file" cmp first.odds again.odds
check "it holds no path" eval '! grep / first.odds | grep -v "^ *if\|^ *divide"'
check "--check counts the functions" says "first.odds: [0-9]+ functions, of which [0-9]+ ran" \
    "$ODDS" profile --check first.odds

rewrites_as() { "$ODDS" profile "$1" -o rewritten.odds && cmp rewritten.odds "$2"; }
check "version 1 is read whole" rewrites_as "$fixtures/v1/program.odds" "$fixtures/v1/program.odds"

# weighs A B INPUT...: the merged counts are A times the first run's and B times the second's.
weighs() {
    "$ODDS" profile "${@:3}" --weights "$1,$2" -o merged.odds && compile profile=merged.odds &&
        join first.truth second.truth | awk -v a="$1" -v b="$2" '{ print $1, a * $2 + b * $3 }' >merged.truth &&
        near_truth merged.truth optimized.dump
}
check "folders are merged by weight" weighs 1 3 first/reports second/reports
check "so are profiles" weighs 0.5 2 first.odds second.odds

mkdir edited && sed '1i #define EDITED' "$fixtures/program.c" >edited/program.c &&
    cp "$fixtures"/marks.[ch] edited && fixtures=$PWD/edited train later reversed || exit 2
check "so are two revisions" weighs 1 1 first.odds later.odds

compile profile=first.odds && cp program.s clean.s || exit 2
reads_the_same() {
    sed -E "$1" first.odds >saved.odds && differ saved.odds first.odds &&
        rewrites_as saved.odds first.odds && compile profile=saved.odds && cmp program.s clean.s
}
check "CRLF" reads_the_same 's/$/\r/'
check "a byte order mark" reads_the_same '1s/^/\xEF\xBB\xBF/'
check "blank lines and comments" reads_the_same 's/$/\n\n  # a note/'
check "tabs and trailing blanks" reads_the_same 's/ +/\t/g; s/$/  /'
check "keywords in capitals" reads_the_same 's/^ *[a-z-]+/\U&/'

# both_refuse PATTERN: the command and the compiler say the same of bad.odds.
both_refuse() {
    refuses "$1" "$ODDS" profile --check bad.odds &&
        refuses "$1" with profile=bad.odds "$GCC" -O2 -S "$fixtures/program.c" -o program.s
}
# damaged EDIT PATTERN [LINE]: the edit is made to a line of filter's record, unless LINE names another.
damaged() {
    local line=${3:-$(($(grep -n '^function filter ' first.odds | cut -d: -f1) + 1))}
    sed -E "$line$1" first.odds >bad.odds && both_refuse "bad.odds:$line: .*$2"
}
check "a merge conflict" damaged 'i <<<<<<< HEAD' "merge conflict"
check "a merge conflict in the head" damaged 'i =======' "merge conflict" 3
check "a newer version" damaged 's/1/2/' "version 2" 1
check "another kind of file" damaged 's/profile/rules/' "not a portable profile" 1
check "a word for a count" damaged 's/[0-9]+/many/' "'many' is not a count"
check "a negative count" damaged 's/[0-9]+/-5/' "not between 0 and"
check "a count past the limit" damaged 's/[0-9]+/1000000000000001/' "not between 0 and"
check "an unknown line" damaged 's/entries/entrees/' "'entrees' does not start"
check "a misplaced histogram" damaged 'i divisors 5 7:5' "does not go with"
check "a line past the limit" damaged "s/\$/$(printf '%70000s' x)/" "longer than"
tr '\n' '\r' <first.odds >bad.odds
check "lines that end in CR alone" both_refuse "bad.odds:1: lines end in a carriage return alone"
head -n 40 first.odds >bad.odds
check "cut short" both_refuse "bad.odds:40: the profile is cut short"
: >bad.odds
check "empty" both_refuse "bad.odds:1: this is not a portable profile"
rm bad.odds
check "missing" both_refuse "cannot read bad.odds: No such file"

only_check_sees() {
    sed -E "$1" first.odds >bad.odds && refuses "$2" "$ODDS" profile --check bad.odds &&
        compile profile=bad.odds
}
check "a compilation reads only its own records" only_check_sees '/^function mark_odd /a nonsense' nonsense
check "--check sees a record out of order" only_check_sees 's/^function mark_odd /function mark_zz /' "out of order"

keeps_output() {
    cp first.odds kept.odds && refuses "$1" "$ODDS" profile "${@:2}" -o kept.odds && cmp kept.odds first.odds
}
with report=guessed "$GCC" -O2 -S "$fixtures/program.c" -o program.s || exit 2
check "reports without a run are refused" keeps_output "guessed: no report holds a run" guessed
check "so are too few weights" keeps_output "for each of the 2 inputs" first.odds second.odds --weights 1
check "and a weight of 0" keeps_output "takes a number" first.odds --weights 0

odd_name() (
    mkdir odd && cd odd && cp "$fixtures"/marks.[ch] . && cp "$fixtures/program.c" "a 100% é.c" &&
        "$GCC" -O2 -fprofile-generate ./*.c -o program && ./program >/dev/null &&
        with report=reports "$GCC" -O2 -fprofile-use ./*.c -o program &&
        "$ODDS" profile reports -o odd.odds && grep -F 'function filter a%20100%25%20%C3%A9.c' odd.odds &&
        source="a 100% é.c" compile profile=odd.odds && near_truth ../first.truth optimized.dump
)
check "a file name with a space, a percent sign and an accent" odd_name
