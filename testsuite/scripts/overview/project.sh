# shellcheck shell=bash
# Reports for the tests of `odds report`, with findings of every kind. Comes after script.sh.
# shellcheck disable=SC2154 # script.sh sets testsuite

# A file name that is markup, and has to be quoted everywhere.
odd_name=$'src/a "b" & \'c\' <b>#%20{0}é<!--</script>.c'

# Makes sources in the current folder, and reports of them in `repaired` and, with costs, `observed`.
# In the run, `hinted` goes the unlikely way 750 times in 1000, and `checked` 900 times.
make_project() {
    local source
    mkdir -p "${odd_name%/*}" && cp "$testsuite"/scripts/lab/{rates.[ch],driver.c} src &&
        cp "$testsuite/odds.dg/repair/switch_lowering.c" src || return
    cat >"$odd_name" <<'END'
const char *markup = "</script><script>window.obeyed = 1</script><img src=x onerror='window.obeyed = 1'>";
/* <!-- @data@ @script@ &amp; */
int saturate(int level)
{
    if (__builtin_expect_with_probability(level > 1023, 1, 0.001))
        level = 1023;
    return level;
}
END
    "$GCC" -O2 -fprofile-generate -c src/rates.c && "$GCC" src/driver.c rates.o -lgcov -o trained &&
        ./trained 900 && with 'report=repaired predict=classic' "$GCC" -O2 -fprofile-use -c src/rates.c &&
        with 'report=observed observe costs' "$GCC" -O2 -fprofile-use -c src/rates.c || return
    for source in src/switch_lowering.c "$odd_name"; do
        with 'report=repaired predict=classic' "$GCC" -O2 -c "$source" -o other.o &&
            with 'report=observed observe costs' "$GCC" -O2 -c "$source" -o other.o || return
    done
    write_report repaired/written \
        "$(jq -nc --arg file "$odd_name" '{hint: "skewed", file: $file, line: 5, column: 8, hinted: 0.001,
            by: "tree-dom2", in: "_ZN2ns3boxIiE4openEv.part.0", planted: false, rate: 0.4, weight: 7}')" \
        '{"cold_loop":"max","in":"counted","file":"src/rates.c","line":18,"column":5,"weight":50,"causes":[{"text":"it follows a call of log_error","file":"src/rates.c","line":7},{"text":"log_error is marked cold"}]}' \
        '{"portable":"partial","in":"chosen","file":"src/rates.c","line":22,"branches":4,"matched":3,"weight":1000,"missed":[24]}' \
        '{"portable":"exact","in":"hinted","file":"src/rates.c","line":10,"branches":6,"matched":6,"weight":1000,"missed":[]}'
}

# write_report STEM LINE...: a report of src/rates.c with these lines.
write_report() {
    mkdir -p "$(dirname "$1")" && {
        jq -nc --arg folder "$PWD" --arg gcc "$("$GCC" -dumpfullversion)" \
            '{format: "odds-report", version: 1, source: "src/rates.c", $folder, stage: "compile", $gcc}'
        sed -sn 2p repaired/rates.c-*
        printf '%s\n' "${@:2}" '{"end":true}'
    } >"$1.odds.jsonl"
}
