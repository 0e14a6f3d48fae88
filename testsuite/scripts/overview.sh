#!/bin/bash
# `odds report` as text, JSON and SARIF, and its thresholds.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck disable=SC2016 # jq has variables too
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=lab/lab.sh
source "$testsuite/scripts/lab/lab.sh"
# shellcheck source=overview/project.sh
source "$testsuite/scripts/overview/project.sh"

make_project || exit

# shows PATTERN ARGUMENT...
shows() {
    says "$1" "$ODDS" report "${@:2}"
}

# gives CONDITION ARGUMENT...: jq's verdict on the JSON.
gives() {
    "$ODDS" report --json "${@:2}" >overview.json
    holds "def of(k): [.findings[] | select(.kind == k)]; $1" overview.json
}

check "a wrong hint, weighed by its rare outcome" shows '^ +750  src/rates.c:12: .* 10% came up 75%' repaired
check "a lost hint, in a demangled function" shows ':5 in ns::box<int>::open: tree-dom2 skewed .*0.1% to 40%' repaired
check "a cold loop, with its causes" \
    shows 'rates.c:18 in counted: .*\(max\): it follows a call of log_error \(src/rates.c:7\); log_error is marked' repaired
check "the worst prediction, weighed by the guesses that it loses" \
    gives 'of("misprediction")[0] | .function == "checked" and .line == 6 and .weight == 900 - 100' repaired
echo 'void work(void); int limit; void spin(void) { for (int i = 0; i < limit; i++) work(); }' >spin.c
with report=spinning "$GCC" -O2 -c spin.c
check "a call in a loop" gives 'of("opaque-call")[0] | .subject == "work" and .function == "spin" and .weight > 1' spinning
check "how much of a portable profile matched" shows 'matches 90.0% of branches \(9 of 10\)' repaired
check "and where it did not" shows 'rates.c:22 in chosen: 3 of 4 branches match; not that of line 24$' repaired
check "explain says so too" says 'profile +chosen: 3 of 4 .*this line is predicted' \
    "$ODDS" explain repaired src/rates.c:24
check "explain gives a cold loop's causes" says '^ +log_error is marked cold$' "$ODDS" explain repaired rates.c:18
check "and a lost hint" says '^  lost-hint +tree-dom2 skewed' "$ODDS" explain repaired "$odd_name:5"
check "the format has a version" gives '.format == "odds-overview" and .version == 1 and .units == 4' repaired
check "repaired damage is no problem" gives '.counts.damage == 0 and .passes[0].repaired > 0' repaired
check "what is left is" gives '.counts.damage > 0 and ([.passes[].repaired] | add) == 0' observed
check "findings are ranked by weight" gives '[of("damage")[].weight] | length > 1 and . == (sort | reverse)' observed
check "a second build's column" shows 'repaired +compared$' repaired --compare observed

problems_first() {
    diff <("$ODDS" report repaired | grep -oE '^(Hints that [a-z]+|Loops|Passes that|Worst)') \
        <(printf '%s\n' 'Hints that runs' 'Hints that a' Loops 'Passes that' Worst)
}
check "problems come first" problems_first

as_verify_has_it() {
    local source
    for source in "$testsuite"/odds.dg/damage/*.c; do
        with 'report=verified observe verify' "$GCC" -O2 -c "$source" 2>&1 || return
    done >tables.txt
    diff <(table_rows <tables.txt | awk '{ n[$1] += $2 } END { for (p in n) print p, n[p] }' | sort) \
        <("$ODDS" report verified --json | jq -r '.passes[] | "\(.pass) \(.mismatches)"' | sort) &&
        gives '[.passes[].weight] | length > 3 and . == (sort | reverse)' verified
}
check "passes add up to the tables of verify" as_verify_has_it

relative() {
    (cd /usr && "$ODDS" report "$OLDPWD/repaired" --json) >far.json &&
        holds '(.root | endswith("/src")) and .findings[0].file == "rates.c"' far.json &&
        gives '.findings[0].file == "rates.c"' repaired --root src
}
check "paths are relative from elsewhere too" relative

# hint FUNCTION LINE [WEIGHT]
hint() {
    printf '{"hint":"dropped","file":"src/rates.c","line":%d,"column":%d,"hinted":0.01,"by":"rtl-ce1","in":"%s","weight":%s}\n' \
        "$2" $(($2 % 10)) "$1" "${3:-1}"
}

write_report named/unit "$(hint __grid_MOD_relax 1 3)" "$(hint _GLOBAL__sub_I__Z1fv 2 2)" \
    "$(hint _ZNSt6vectorIS_IiSaIiEESaIS1_EE9push_backERKS1_ 3)"
check "Fortran's and C++'s other names" gives '[.findings[:2][].function] == ["grid::relax", "(static initialisers)"]' named
check "a long name loses its template arguments in text" shows ' in std::vector<>::push_back: ' named

cold_for_real() {
    printf '%s\n' '__attribute__((cold)) void log_line(void);' 'void f(int *a, int n) {' 'log_line();' \
        'for (int i = 0; i < n; i++) a[i] *= 3; }' >cold.c && with report=cold "$GCC" -O2 -c cold.c &&
        shows 'cold.c:4 in f: loop compiled for size .*log_line.* \(cold.c:3\)' cold
}
check "a cold loop that the plugin found" cold_for_real

stale_profile() {
    local line
    "$ODDS" profile observed -o rates.odds &&
        sed 's/^    if (failed) /    if (failed > 7) rest();\n&/' src/rates.c >src/edited.c &&
        line=$(grep -n 'failed > 7' src/edited.c | cut -d: -f1) &&
        with 'report=stale profile=rates.odds' "$GCC" -O2 -c src/edited.c &&
        shows "in checked: 1 of 2 branches match; not that of line $line$" stale && grep 'matches 80.0% of branches' said.txt &&
        says 'this line is predicted' "$ODDS" explain stale "edited.c:$line"
}
check "a portable profile that the plugin matched" stale_profile

one_screen() {
    local lines i
    mapfile -t lines < <(for ((i = 1; i <= 300; i++)); do hint "f$i" "$i" "$i"; done)
    cp -r repaired crowded && cp -r observed crowded && write_report crowded/many "${lines[@]}" &&
        shows '^ +300  src/rates.c:300 in f300' crowded && (($(wc -l <said.txt) < 50)) &&
        shows 'pass lost \(2 of 30[0-9]\)' crowded --top 2 && shows ' in f1: ' crowded --all &&
        script -qec "stty rows 40 cols 72; NO_COLOR=1 ${ODDS@Q} report crowded" /dev/null </dev/null >screen.txt &&
        (($(wc -l <screen.txt) < 40 && $(tr -d '\r' <screen.txt | LC_ALL=C.UTF-8 wc -L) <= 72))
}
check "it fits one screen, whatever its size" one_screen

progress() {
    local i
    write_report long/0 && for ((i = 1; i < 200; i++)); do ln long/{0,$i}.odds.jsonl; done &&
        says 'reading reports: 100 of 200' script -qec "${ODDS@Q} report long" /dev/null </dev/null &&
        "$ODDS" report long 2>errors.txt && [[ ! -s errors.txt ]]
}
check "progress shows on a terminal, and only there" progress

worst_of_many() {
    local unit
    for unit in 1 2 3 4 5; do
        write_report "ranked/$unit" "$(jq -nc --argjson unit $unit 'range(600) | (. * 5 + $unit) as $n |
            {runs: $n, counts: [$n, 0], odds: [0, 1000000000], by: "x", file: "src/rates.c", line: $n}')" || return
    done
    gives '[of("misprediction")[].weight] == [range(3000; 2500; -1)]' ranked
}
check "the worst predictions survive the pruning of the rest" worst_of_many

write_report old/unit "$(hint f 11)" "$(hint f 22)" "$(hint g 33)"
write_report moved/unit "$(hint f 111)" "$(hint f 122)" "$(hint g 133)"
write_report worse/unit "$(hint f 105 9)" "$(hint f 111)" "$(hint f 122)"
"$ODDS" report old --json >baseline.json
check "problems alone do not fail" status 0 "$ODDS" report old
check "a limit that is met" status 0 "$ODDS" report old --max 3 --max cold-loop=0
check "one that is not" status 3 "$ODDS" report old --max 2
check "one for a kind" status 3 "$ODDS" report old --max 3 --max lost-hint=2 --sarif
check "light findings need not count" status 0 "$ODDS" report worse --max 1 --min-weight 2
check "heavy ones do" status 3 "$ODDS" report worse --max 0 --min-weight 9
check "a profile that matches enough" status 0 "$ODDS" report repaired --min-match 90
check "one that does not" status 3 "$ODDS" report repaired --min-match 90.1
check "and none at all" status 3 "$ODDS" report old --min-match 1
check "moved lines are not new" status 0 "$ODDS" report moved --baseline baseline.json
check "one more in a function is, though another has gone" status 3 "$ODDS" report worse --baseline baseline.json
check "and it is the right one" gives '[.findings[] | select(.new).line] == [105]' worse --baseline baseline.json
check "it is named" refuses '^odds: src/rates.c:105 in f' "$ODDS" report worse --baseline baseline.json
check "a limit on new ones" status 0 "$ODDS" report worse --baseline baseline.json --max 1

elsewhere() (
    mkdir clone && cp -r repaired clone && cd clone && write_report moved/unit "$(hint f 11)" &&
        { printf '\xef\xbb\xbf' && sed 's/$/\r/' ../baseline.json; } >baseline.json &&
        "$ODDS" report moved --baseline baseline.json
)
check "a baseline holds in another checkout, with a BOM and CRLF" elsewhere

head -n 20 baseline.json >short.json
jq '.version = 2' baseline.json >newer.json
echo '{}' >empty.json
check "a baseline that is cut short" refuses 'short.json:2[01]: ' "$ODDS" report old --baseline short.json
check "a newer one" refuses 'a newer odds wrote newer.json' "$ODDS" report old --baseline newer.json
check "other JSON" refuses 'empty.json is not a baseline' "$ODDS" report old --baseline empty.json
jq '.findings[1].line |= tostring' baseline.json >quoted.json
jq '.findings[0].function = 7' baseline.json >numbered.json
check "a line number in quotes" \
    refuses "quoted.json: finding 2: 'line' must be a number" "$ODDS" report old --baseline quoted.json
check "a name that is no string" \
    refuses "numbered.json: finding 1: 'function' must be a string" "$ODDS" report old --baseline numbered.json
for line in '' 'old moved' 'old --json --sarif' 'old --max x' 'old --max misprediction=1' 'old --min-match 101' \
    'old --sources x'; do
    read -ra words <<<"$line"
    check "usage: '$line'" status 2 "$ODDS" report "${words[@]}"
done
check "a folder without reports" refuses 'src holds no reports' "$ODDS" report src

sarif() {
    "$ODDS" report --sarif "${@:2}" >log.sarif
    holds ".runs[0] | $1" log.sarif
}
check "SARIF has the problems, and each has its rule" sarif '.tool.driver.rules as $rules |
    (.results | length > 3) and all(.results[]; $rules[.ruleIndex].id == .ruleId)' repaired
check "its paths are URIs" sarif 'any(.results[].locations[0].physicalLocation.artifactLocation.uri;
    . == "src/a%20%22b%22%20%26%20%27c%27%20%3Cb%3E%23%2520%7B0%7D%C3%A9%3C%21--%3C/script%3E.c")' repaired
check "it tells new from old, and findings apart" sarif '[.results[].baselineState] == ["new", "unchanged", "unchanged"]
    and ([.results[].partialFingerprints] | unique | length == 3)' worse --baseline baseline.json

damaged() {
    cp -r old broken && head -n -1 worse/unit.odds.jsonl >broken/cut.odds.jsonl &&
        sed '4s/.\{9\}$//' moved/unit.odds.jsonl >broken/torn.odds.jsonl &&
        refuses 'broken/cut.odds.jsonl:[0-9]+: the report is cut short' "$ODDS" report broken &&
        grep 'broken/torn.odds.jsonl:4: ' said.txt && status 1 "$ODDS" report broken &&
        gives '.units == 1 and (.damaged | length == 2) and [.findings[].line] == [11, 22, 33]' broken
}
check "damaged files are named and add nothing; the rest is reported" damaged

check "version 1 still opens" gives '.passes == [{pass: "tree-switchlower1", order: 0, mismatches: 6, repaired: 6,
    weight: 3066.66666, found: {in: 6}}] and (of("misprediction")[0] | .file == "rates.c" and .weight == 520)' "$lab/v1"
check "and makes a page" "$ODDS" report "$lab/v1" --html old.html

changed() {
    local name=$'ch\xffnge.c'
    echo 'static inline int twice(int x) { return 2 * x; }' >inline.h &&
        printf '#include "inline.h"\nint f(int x) { return twice(x); }\n' >"$name" &&
        with report=changing "$GCC" -O2 -c "$name" && touch "$name" && gives '.findings == []' changing &&
        sed -i s/2/3/ inline.h && shows '^  inline.h: changed since ch.*nge.c was compiled$' changing &&
        says 'the file has changed' "$ODDS" explain changing inline.h:1 &&
        sed -i s/3/2/ inline.h && rm "$name" && shows '^  ch.*nge.c: gone' changing && ! grep inline.h said.txt
}
check "a changed or removed source is flagged, and a touched one is not" changed

system_header() {
    mkdir system && cp src/switch_lowering.c system/lowering.h && echo '#include <lowering.h>' >user.c &&
        with 'report=of_system observe' "$GCC" -O2 -isystem system -c user.c &&
        gives '.findings == [] and .hidden > 0' of_system && shows 'lowering.h:[0-9]+ in ' of_system --system &&
        with 'report=of_user observe' "$GCC" -O2 -I system -c user.c && gives '.counts.damage > 0' of_user
}
check "system headers are hidden" system_header

link_line() {
    with report=lto "$GCC" -O2 -flto -c src/rates.c src/driver.c && "$GCC" -O2 -flto rates.o driver.o &&
        shows 'lto has 2 units compiled with -flto, and no later link' lto &&
        with report=lto "$GCC" -O2 -flto rates.o driver.o -o program &&
        gives '.counts["link-without-plugin"] == 0 and .links == 1' lto &&
        says '^  runs +[0-9.]+ times for each call' "$ODDS" explain lto src/driver.c:25 &&
        touch -d '1 minute ago' lto/program* && shows 'no later link' lto
}
check "a link line without the plugin" link_line

left_alone() {
    with 'report=skipping skip=ch*' "$GCC" -O2 -c src/rates.c && with report=skipping "$GCC" -O0 -c user.c -I system &&
        gives '[of("left-alone")[] | select(.message | test("skip")).function] == ["checked", "chosen"]' skipping &&
        shows 'lowering.h:[0-9]+ in .*-O0' skipping &&
        refuses 'chosen, from line 22, was left alone' "$ODDS" explain skipping rates.c:24
}
check "functions that were left alone" left_alone

control_characters() {
    write_report escapes/unit "$(hint '\u001b[2J' 1)" && shows 'in \\x1b\[2J:' escapes && ! grep $'\e' said.txt
}
check "control characters stay text" control_characters
