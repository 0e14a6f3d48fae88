#!/bin/bash
# Rules files in the plugin and the command. The syntax itself is in unit/rules_test.c.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=lab/lab.sh
source "$testsuite/scripts/lab/lab.sh"

# gives MARK PERCENT KEYS: GCC's own dump has this probability in the function of that name.
gives() {
    with "$3" "$GCC" -O2 -S "$lab/rates.c" -fdump-tree-optimized=rates.dump &&
        sed -n "/^void $1 (/,/^}/p" rates.dump | tee /dev/stderr | grep -F "[$2%]"
}

rules added.rules 'add error_call 2% when calls matches "*error*"' 'add any_call 77% when path_calls'
rules outranks.rules 'add any_call 77% before hint when path_calls'
rules changed.rules 'set call 7% first'
for predict in classic learned; do
    check "$predict: an added rule reaches GCC" gives checked 2.00 "predict=$predict rules=added.rules"
    check "$predict: it yields to a hint" gives hinted 10.00 "predict=$predict rules=added.rules"
    check "$predict: a changed guess reaches GCC" gives checked 7.00 "predict=$predict rules=changed.rules"
done
check "a rule can be put before hints" gives hinted 77.00 rules=outranks.rules
sed -e 's/ /\t /g; s/.*/\U&\r\n\r/' -e '1s/^/\xef\xbb\xbf/' added.rules >untidy.rules
check "a BOM, CRLF, capitals, tabs and blank lines" gives checked 2.00 rules=untidy.rules

record reports '' 100
for example in "$root"/examples/*.rules; do
    check "${example##*/} in the plugin" silent with "rules=$example" "$GCC" -O2 -S "$lab/rates.c"
    check "${example##*/} in the command" scores '.changed > 0' reports --rules "$example"
done

# both_refuse PATTERN FILE
both_refuse() {
    refuses "$1" with "rules=$2" "$GCC" -O2 -S "$lab/rates.c" &&
        refuses "$1" "$ODDS" score reports --rules "$2"
}
rules typo.rules '' 'add quiet 20% when path_cals > 0'
truncate -s 17M huge.rules
check "a mistake has its place and the nearest name" \
    both_refuse "typo.rules:3: 'path_cals' is not a fact; did you mean 'path_calls'" typo.rules
check "a missing file" both_refuse 'cannot read absent.rules' absent.rules
check "a model given as rules" both_refuse 'small.model:1: .*UTF-8 text' "$lab/v1/small.model"
check "a file over the limit" both_refuse 'huge.rules is over the limit of 16 MiB' huge.rules
rules classic.rules 'set learned off'
check "a model that rules leave unused" refuses 'would go unused' \
    "$ODDS" score reports --rules classic.rules --model "$lab/v1/small.model"

facts_are_current() {
    "$ODDS" facts | diff "$root/docs/facts.md" - || ! echo "run: build/odds facts >docs/facts.md"
}
check "docs/facts.md is up to date" facts_are_current
