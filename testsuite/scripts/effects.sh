#!/bin/bash
# What the report says of each call's effects on memory.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"

source=$testsuite/scripts/calls/effects.c
with report=reports "$GCC" -O2 -fchecking -c "$source" -fdump-tree-modref2=modref.txt

# said CALLEE PATTERN: one of the sentences on the callee is this. Alias sets become N.
said() {
    jq -r --arg callee "$1" 'select(.effects == $callee and .in == "call_each").says[]' reports/* |
        sed -E 's/(set|within) [0-9]+/\1 N/g' | tee said.txt && grep -qxE -- "$2" said.txt
}

# GCC 11 does not follow returned values, nor tell a direct clobber from an indirect one.
old=$(($("$GCC" -dumpversion | cut -d. -f1) < 12))
while IFS='|' read -r callee new eleven; do
    ((old)) && sentence=${eleven:-$new} || sentence=$new
    check "$callee: $sentence" said "$callee" "$sentence"
done <<'END'
reads_field|reads bytes 4 to 7 at parameter 1 \(alias set N within N\)
reads_field|writes no memory
reads_field|parameter 1: read directly|parameter 1: read directly, returned
reads_deep|parameter 1: read|parameter 1: read, returned
writes_field|reads no memory
writes_field|writes bytes 4 to 7 at parameter 2 \(alias set N within N\)
writes_field|parameter 2: clobbered directly|parameter 2: read directly, clobbered directly
writes_element|writes memory at parameter 1 \(alias set N\)
writes_global|writes memory \(alias set N\)
clobbers_deep|parameter 1: read directly, clobbered indirectly|parameter 1: read, clobbered
keeps|parameter 1: escapes
keeps_deep|parameter 1: .*, escapes indirectly
returns|parameter 1: returned directly|parameter 1: .*returned
returns_deep|parameter 1: read directly, returned indirectly|parameter 1: .*returned
ignores|parameter 1: unused
hash|reads no memory
hash|writes no memory
memcpy|reads memory at parameter 2
memcpy|writes memory at parameter 1
elsewhere|reads and writes any memory: its body is not in this compilation
END

sets_match_the_dump() {
    local sets
    sets=$(awk '/^;; Function/ { inside = $3 == "writes_field" } /modref done/ { done = inside }
                inside && done && $1 == "Base" { base = $NF }
                inside && done && $1 == "Ref" { print $NF " within " base; exit }' modref.txt)
    jq -r 'select(.effects == "writes_field").says[]' reports/* | grep -F "(alias set $sets)"
}
check "alias sets are those of GCC's dump" sets_match_the_dump

# opaque DIR: the calls that hold loops back, each with its reason.
opaque() {
    jq -r 'select(.opaque_call and .weight > 1) | "\(.in) \(.opaque_call): \(.why)"' "$1"/*
}
cat >expected.txt <<'END'
held_back elsewhere: its body is not in this compilation
held_back passes_on: GCC found no bound on what its body and its callees write
held_back replaceable: another definition may replace it at link or load time
held_back (indirect): the callee is not known
END
check "only unbounded calls in loops that touch memory are opaque" \
    diff expected.txt <(opaque reports)

link_sees_the_body() {
    cat >main.c <<'END'
extern int total;
void held_back(int *, int, void (*)(void));
__attribute__((noipa)) static void nothing(void) {}
__attribute__((noinline)) void elsewhere(int *p) { total += *p; }
int main(int count, char **words) { held_back(&count, count, nothing); return total; }
END
    with report=linked "$GCC" -O2 -flto "$source" main.c -o program &&
        jq -r 'select(.effects // "" | startswith("elsewhere")).says[]' linked/* | grep "^writes memory" &&
        ! opaque linked | grep elsewhere
}
check "under LTO, a callee from another file has a summary" link_sees_the_body
