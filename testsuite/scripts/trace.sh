#!/bin/bash
# The map key and `odds score --trace`, on programs whose true rates are known by construction.
# Needs GCC, GXX, PLUGIN and ODDS in the environment, and a scratch folder to run in.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

sources=$(dirname "$(realpath "$0")")/trace
rates=("$sources/rates.c" "$sources/driver.c")
plugin=("-fplugin=$PLUGIN" -fplugin-arg-odds-map)
observed=(-O2 -g "${plugin[@]}" -fplugin-arg-odds-observe)

callgrind() {
    local trace=$1
    shift
    valgrind -q --tool=callgrind --callgrind-out-file="$trace" "$@"
}

record() {
    callgrind "$1.trace" --dump-instr=yes --collect-jumps=yes "${@:2}" "./$1"
}

# score_holds TRACE PROGRAM JQ_CONDITION
score_holds() {
    "$ODDS" score --trace "$1" "$2" --json | tee score.json &&
        jq -e "def near(x): (. - x | fabs) < 0.0001;
               def at(n): .worst[] | select(.line == n); $3" score.json
}

# refused REASON ARGUMENT...
refused() {
    local output
    output=$("$ODDS" score "${@:2}" 2>&1 >refused.out) && return 1
    echo "$output"
    [[ $output == *"$1"* && ! -s refused.out ]]
}

line_of() {
    grep -n "/\* $2 \*/" "$sources/$1" | cut -d: -f1
}

step_rates="
    (at($(line_of rates.c right)) | .true == 0.125 and (.predicted | near(0.125))) and
    (at($(line_of rates.c wrong)) | .true == 0.75 and (.predicted | near(0.25))) and
    (at($(line_of rates.c "to cold")) | .true == 0.01 and .predicted < 0.001) and
    (at($(line_of rates.c "in cold")) | .true == 0.5 and .executions == 10)"
all_rates="$step_rates and .executions == 4010 and .taken == 125 + 750 + 10 + 5 + 999"

same_code() {
    objcopy -O binary -R .note.gnu.build-id "$1" first.bin &&
        objcopy -O binary -R .note.gnu.build-id "$2" second.bin && cmp first.bin second.bin
}

# scores PROGRAM JQ_CONDITION GCC_OPTION...
scores() {
    "$GCC" "${observed[@]}" "${@:3}" "${rates[@]}" -o "$1" &&
        "$GCC" -O2 "${@:3}" "${rates[@]}" -o "$1.alone" && same_code "$1" "$1.alone" &&
        record "$1" && score_holds "$1.trace" "$1" "$2"
}

shared_library() {
    "$GCC" "${observed[@]}" -fPIC -shared "${rates[0]}" -o librates.so &&
        "$GCC" "${observed[@]}" "${rates[1]}" "$PWD/librates.so" -o client && record client &&
        score_holds client.trace librates.so "$step_rates and .executions == 3010" &&
        score_holds client.trace client ".executions == 1000 and .taken == 999"
}

comdat() {
    "$GXX" "${observed[@]}" -c "$sources/comdat.cc" -o other.o &&
        "$GXX" "${observed[@]}" -DMAIN "$sources/comdat.cc" other.o "$@" -o comdat &&
        record comdat && score_holds comdat.trace comdat ".jumps == 2 and
            (at($(line_of comdat.cc shared)) | .executions == 200 and .true == 0.03)"
}

map_leaves_predicted_code() {
    "$GCC" -O2 "${plugin[@]}" "${rates[@]}" -o mapped &&
        "$GCC" -O2 "-fplugin=$PLUGIN" "${rates[@]}" -o unmapped && same_code mapped unmapped
}

unoptimised() {
    "$GCC" -O0 "${plugin[@]}" "${rates[@]}" -o plain && record plain &&
        score_holds plain.trace plain ".executions == 4011 and .unpredicted == 4011 and
            .overlap == null and .worst[0].file == null and .worst[0].function != null"
}

# GCC's own counters and Callgrind measure the same run independently.
feedback() {
    "$GCC" -O2 -fprofile-arcs "${rates[@]}" -o trained && ./trained &&
        "$GCC" "${observed[@]}" -fbranch-probabilities "${rates[@]}" -o trained && record trained &&
        score_holds trained.trace trained ".error < 1e-6 and .hit == .perfect and .overlap > 0.999"
}

text_report() {
    "$ODDS" score --trace pie.trace pie --worst 1 | tee report.txt &&
        grep -q '^direction match  *74.8%$' report.txt &&
        tail -n 1 report.txt | grep -q "25.0% *75.0% .*rates.c:$(line_of rates.c wrong) (step)$"
}

# The folder's name has an escape character, and a byte that is not UTF-8.
strange_names() {
    local folder=$'a\e[2J\xe9'
    mkdir -p "$folder" && cp "${rates[@]}" "$folder" &&
        "$GCC" "${observed[@]}" "$folder"/*.c -o strange && record strange &&
        "$ODDS" score --trace strange.trace strange | grep -aF 'a\x1b[2J' &&
        score_holds strange.trace strange '.worst[0].file | endswith("[2J\\xe9/rates.c")'
}

several_parts() {
    record pie --dump-before=complain --combine-dumps=yes && score_holds pie.trace pie "$all_rates"
}

stripped_twin() {
    strip pie -o stripped && record stripped && score_holds stripped.trace pie "$all_rates"
}

moved() {
    mkdir -p elsewhere && mv fixed elsewhere/ && score_holds fixed.trace elsewhere/fixed "$all_rates"
}

# rebuilt REASON GCC_OPTION
rebuilt() {
    "$GCC" "${observed[@]}" -fPIE -pie "$2" "${rates[@]}" -o pie &&
        refused "$1" --trace pie.trace pie
}

# recorded_with CALLGRIND_OPTION REASON
recorded_with() {
    callgrind partial.trace "$1" ./pie && refused "$2" --trace partial.trace pie
}

cut_short() {
    sed '/^totals:/d' pie.trace >short.trace && refused "cut short" --trace short.trace pie
}

check "figures of a PIE" scores pie "$all_rates and .version == 1 and .overlap > 0.99 and
    (.direction | near(3000 / 4010)) and (.error - 1000 * 0.5 * 0.5 / 4010 | . > 0 and . < 0.001) and
    (.hit | near((875 + 250 + 990 + 5 + 999) / 4010)) and
    (.perfect | near((875 + 750 + 990 + 5 + 999) / 4010)) and
    (.worst[0] | .function == \"step\" and (.file | endswith(\"/rates.c\")))" -fPIE -pie
check "the cold part is split off" grep -qF step.cold pie
check "text report" text_report
check "paths stay text" strange_names
check "fixed addresses, compressed sections" scores fixed "$all_rates" -fno-PIE -no-pie -gz
check "LTO" scores lto "$all_rates" -flto -flto-partition=max
check "shared library" shared_library
for linker in bfd gold; do
    # Recent binutils come without gold.
    "$GCC" "-fuse-ld=$linker" -Wl,--version &>/dev/null || [[ $linker == bfd ]] || continue
    check "--gc-sections with $linker" scores "gc-$linker" "$all_rates and .jumps == 5" \
        "-fuse-ld=$linker" -ffunction-sections -Wl,--gc-sections
    check "COMDAT with $linker" comdat "-fuse-ld=$linker"
done
check "-fcompare-debug" "$GCC" "${observed[@]}" -fcompare-debug -c "${rates[0]}"
check "map changes no code without observe" map_leaves_predicted_code
check "no probabilities or lines at -O0" unoptimised
check "a measured profile scores perfectly" feedback
check "trace in several parts" several_parts
check "trace of a stripped copy" stripped_twin
check "program moved after the run" moved

check "refuses another binary" refused "trace is of another binary" --trace lto.trace pie
check "and lists the files that it ran" refuses 'has this code: /[^\]*$' "$ODDS" score --trace lto.trace pie
check "refuses a program without a map" refused "has no jump map" --trace pie.trace pie.alone
check "refuses a file that is no program" refused "not a valid ELF" --trace pie.trace pie.trace
check "refuses a file that is no trace" refused "pie:1: not a line" --trace pie pie
check "refuses a missing trace" refused "absent: No such file" --trace absent pie
check "refuses a missing operand" refused "usage:" --trace pie.trace
check "refuses a trace cut short" cut_short
check "refuses a trace without jumps" recorded_with --dump-instr=yes "has no jumps"
check "refuses a trace without addresses" recorded_with --collect-jumps=yes "no instruction addr"
check "refuses a rebuild that moved code" rebuilt "trace is of another build" -O1
check "refuses a rebuild that changed a constant" rebuilt "changed after" -DRARE_MASK=3
