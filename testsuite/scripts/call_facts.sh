#!/bin/bash
# The facts that rest on mod/ref.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"

source=$testsuite/scripts/calls/facts.c
with report=plain "$GCC" -O2 -fchecking -c "$source"
with report=linked "$GCC" -O2 -flto -c "$source"

# facts_of DIR: lines of function, fact and value, for the branch and its arms.
facts_of() {
    jq -rs '(.[] | select(.branch_facts)) as $names |
        def pairs($list): split(",") as $values | $list | to_entries[] | "\(.value) \($values[.key] // 0)";
        foreach .[] as $line (null; $line.function // .; . as $function | $line | select(.facts) |
            "\($function) \((.facts | pairs($names.branch_facts)), (.arms[] | pairs($names.arm_facts)))")
        ' "$1"/*
}
facts_of plain >facts.txt

# is FUNCTION FACT VALUE: the largest value that the fact has there.
is() {
    awk -v name="$1" -v fact="$2" -v wanted="$3" '
        $1 == name && $2 == fact { seen = 1; if ($3 > value) value = $3 }
        END { print value; exit !(seen && value + 0 == wanted) }' facts.txt
}

while read -r function fact value; do
    check "$function: $fact is $value" is "$function" "$fact" "$value"
done <<'END'
tests_reader callee_is_harmless 0
tests_reader callee_writes_nothing 1
tests_writer callee_writes_nothing 0
calls_other_field safe_from_calls 1
calls_other_field loop_writing_calls 1
calls_other_field loop_opaque_calls 0
calls_same_field safe_from_calls 0
calls_unknown safe_from_calls 0
calls_unknown loop_opaque_calls 1
counts_past_unknown safe_from_calls 1
tests_result safe_from_calls 0
tests_result loop_writing_calls 0
END

check "facts are the same with -flto" diff facts.txt <(facts_of linked)

a_rule_can_use_them() {
    printf '%s\n' 'odds-rules 1' 'add steady 1% when exits and safe_from_calls' >steady.rules &&
        with "rules=steady.rules report=ruled" "$GCC" -O2 -c "$source" &&
        jq -rs 'foreach .[] as $line (null; $line.function // .;
                select($line.facts and ($line.by | contains("steady"))))' ruled/* | sort |
        diff - <(printf '%s\n' calls_other_field counts_past_unknown)
}
check "a rule fires just where no call can change the test" a_rule_can_use_them
