#!/bin/bash
# A pass of the test plugin breaks the profile in each way, at each kind of point.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

# Kind of damage, and the column of the verify table that must show it.
declare -A column=([count]=in [low]=out [high]=out [unset-count]=unset [unset-probability]=unset
    [estimate]=trips [estimate-over-bound]=bound [loop]=lost [call]=calls [entry]=calls
    [note]=notes [cold]=cold)
flow="count low high unset-count unset-probability"
loops="estimate estimate-over-bound loop"

# compile KIND KEYS [OPTION...]: the victim, damaged after $after. With $lto, in ltrans.
compile() {
    local input=(-c "$inputs/victim.c")
    [[ $lto ]] && input=(-flto -r -flinker-output=nolto-rel victim.lto.o)
    with "$2" "$GCC" -O2 -fchecking "-fplugin=$BUILD/plugins/damage.so" \
        -fplugin-arg-damage-{"kind=$1","type=$type","after=$after"} "${input[@]}" -o victim.o "${@:3}"
}

table() {
    compile "$@" 2>table.txt
    local status=$?
    cat table.txt
    table_rows <table.txt >rows.txt
    return $status
}

# only_row PATTERN: the damaging pass has a row like this, and no other pass has any.
only_row() {
    [[ $(wc -l <rows.txt) == 1 ]] && grep -qE "^$pass +$1" rows.txt
}

harmless() {
    table none verify && [[ -s table.txt && ! -s rows.txt ]] &&
        objcopy -O binary -j .text victim.o sound.bin
}

named() {
    table "$1" "verify repair=off" -fno-checking && only_row ".* 0 .*\<${column[$1]} [1-9]"
}

mended() {
    table "$1" verify -dumpbase victim -fdump-rtl-alignments-blocks-details &&
        only_row "([1-9][0-9]*) +[0-9.]+ +\1 .*\<${column[$1]} [1-9]" &&
        ! grep 'Invalid sum' victim*.alignments && says ' 0$' "$BUILD/unbalanced" victim*.alignments &&
        objcopy -O binary -j .text victim.o mended.bin &&
        # A new estimate is news about the loop, and may rightly change the code.
        { [[ $1 == estimate* ]] || cmp sound.bin mended.bin; }
}

# A pragma need not hold for a loop that is found again, so it is not given back.
diagnosed() {
    says "victim.c:[0-9:]+ warning: odds: pass '$pass' .* of 'victim' .* without its annotations" \
        compile "$1" verify=warn
}

# point TYPE AFTER PASS KINDS [lto]
point() {
    local type=$1 after=$2 pass=$3 lto=${5:-} kind
    local where="$type after $after${lto:+ in ltrans}"
    rm -f victim*.alignments
    check "$where: no damage, no blame" harmless
    for kind in $4; do
        check "$where: $kind is blamed on that pass alone" named "$kind"
        if [[ $kind == loop ]]; then
            check "$where: $kind is diagnosed" diagnosed "$kind"
        else
            check "$where: $kind is mended" mended "$kind"
        fi
    done
}

with "" "$GCC" -O2 -flto -c "$inputs/victim.c" -o victim.lto.o || exit
point gimple fnsplit tree-damage "$flow $loops"
point ipa emutls ipa-damage "$flow $loops call entry"
for stage in "" lto; do
    point transform inline ipa-damage "$flow $loops" $stage
    point gimple pre tree-damage "$flow $loops" $stage
    point rtl cse1 rtl-damage "$flow $loops note" $stage
    point rtl dse2 rtl-damage "$flow note cold" $stage
done
