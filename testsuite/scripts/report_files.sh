#!/bin/bash
# Report files: one for each compilation, whole, under every way of building.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=lab/lab.sh
source "$testsuite/scripts/lab/lab.sh"

# unit NAME: a source with one branch, in a function of that name.
unit() {
    echo "void work(void); __attribute__((noipa)) void $1(int x) { if (x) work(); }"
}

# has DIR NUMBER: that many files, each a whole report.
has() {
    local file files=("$1"/*)
    ls -A "$1" && ((${#files[@]} == $2)) || return
    for file in "${files[@]}"; do
        [[ $file == *.odds.jsonl ]] &&
            jq -es '.[0].format == "odds-report" and .[0].version == 1 and .[-1].end' "$file" || return
    done
}

# functions DIR NAME...: the reports hold these functions, each once.
functions() {
    diff <(cat "$1"/* | jq -r '.function // empty' | sort) <(printf '%s\n' "${@:2}" | sort)
}

names=(f{1..8})
for name in "${names[@]}"; do unit "$name" >"$name.c"; done
echo "void work(void) {} $(printf 'void %s(int); ' "${names[@]}")
      int main(int n, char **v) { $(printf '%s(n); ' "${names[@]}") }" >main.c

parallel() {
    make -j8 -f /dev/null "CC=$GCC" "${names[@]/%/.o}" \
        "CFLAGS=-O2 -fplugin=$PLUGIN -fplugin-arg-odds-report=made/in/parallel" &&
        has made/in/parallel 8 && functions made/in/parallel "${names[@]}"
}
check "make -j" parallel

rebuild() {
    unit old >changing.c && with report=rebuilt "$GCC" -O2 -c changing.c &&
        unit new >changing.c && with report=rebuilt "$GCC" -O1 -c changing.c &&
        has rebuilt 1 && functions rebuilt new
}
check "a rebuild replaces the file" rebuild

failed_rebuild() {
    echo 'syntax error' >>changing.c && ! with report=rebuilt "$GCC" -O2 -c changing.c &&
        has rebuilt 1 && functions rebuilt new
}
check "a compile that fails leaves the old one" failed_rebuild

one_step() {
    with report=linked "$GCC" -O2 main.c "${names[@]/%/.c}" -o program &&
        with report=linked "$GCC" -O2 main.c "${names[@]/%/.c}" -o program && has linked 9
}
check "compiling and linking in one step, twice" one_step

equal_names() {
    local side
    for side in left right; do
        mkdir "$side" && unit "$side" >"$side/same.c" &&
            (cd "$side" && with report=../equal "$GCC" -O2 -c same.c) &&
            with report=from_above "$GCC" -O2 -c "$side/same.c" || return
    done
    has equal 2 && functions equal left right && has from_above 2
}
check "equal file names in different folders" equal_names

two_objects() {
    with report=twice "$GCC" -O2 -c f1.c -o static.o && with report=twice "$GCC" -O2 -fPIC -c f1.c -o shared.o &&
        has twice 2
}
check "one source in two objects" two_objects

compare_debug() {
    with report=compared "$GCC" -O2 -g -fcompare-debug -c f1.c && has compared 1 &&
        with report=uncompared "$GCC" -O2 -g -c f1.c && diff -r compared uncompared
}
check "-fcompare-debug" compare_debug

# link PARTITIONING LEAST: GCC itself says how many partitions it compiled.
link() {
    local partitions
    with report=lto "$GCC" -v -O2 -flto=2 "-flto-partition=$1" main.o "${names[@]/%/.o}" \
        -o program 2>link.log || return
    # Not by line: parallel commands share theirs. The first lto1 is the link's own.
    partitions=$(($(grep -o '/lto1\b' link.log | wc -l) - 1))
    ((partitions >= $2)) && has lto $((9 + 1 + partitions)) &&
        functions lto main work "${names[@]}" &&
        [[ $(cat lto/* | grep -c '"stage":"partition"') == "$partitions" ]]
}
with report=lto "$GCC" -O2 -flto -c main.c "${names[@]/%/.c}"
check "LTO: a file for each unit, the link and each partition" link max 2
check "LTO: a relink replaces the partitions" link one 1
check "LTO: and so does one without partitions" link none 0

# inlined SUFFIX DRIVER STORAGE: three units take the branch of one function 10 times in 30.
inlined() {
    local folder=inline_$1 i
    mkdir -p "$folder/sub" && cd "$folder" || return
    echo "void work(void); $3 __attribute__((noinline)) void shared(int x) { if (x) work(); }" >shared.h
    for i in 1 2 3; do
        printf '#include "%s"\nvoid use%d(int x) { shared(x); }\n' "sub/../shared.h" "$i" >"use$i.$1"
    done
    sed -i 's|sub/../||' "use1.$1"
    echo 'void use1(int), use2(int), use3(int); void work(void) {}
          int main(void) { for (int i = 0; i < 10; i++) use1(1), use2(0), use3(0); }' >"main.$1"
    "$2" -O2 -fprofile-generate -c use?."$1" && "$2" "main.$1" use?.o -lgcov && ./a.out &&
        with report=reports "$2" -O2 -fprofile-use -c use?."$1" &&
        scores '.two_way | total("combined") | .branches == 1 and (.perfect | near(2 / 3))' reports
}
in_subshell() ("$@")
check "a static inline function in many units counts once" in_subshell inlined c "$GCC" 'static inline'
check "so does a C++ inline function" in_subshell inlined cc "$GXX" inline

odd_bytes() {
    local name=$'a "b"\\\t\e[31m*é\xff' folder=$'[r] é\e\xfe'
    mkdir "$name" && unit odd >"$name/$name.c" &&
        "$GCC" "-fplugin=$PLUGIN" "-fplugin-arg-odds-report=$folder" -O2 -c "$name/$name.c" &&
        has "$folder" 1 && says ': in odd$' "$ODDS" explain "$folder" "$name.c:1" &&
        grep -F '\x1b[31m' said.txt && ! grep $'\e' said.txt &&
        record plain '' 100 && mv plain/* "$folder" &&
        scores '.two_way.by_program[0].name == "[r] \\xc3\\xa9\u001b\\xfe"' "$folder" --by-program &&
        says '^\[r\] é\\x1b' "$ODDS" score "$folder" --by-program
}
check "odd bytes in paths" odd_bytes

long_name() {
    local name
    name=$(printf 'n%.0s' {1..250})
    unit lengthy >"$name.c" && with report=long "$GCC" -O2 -c "$name.c" && has long 1
}
check "a name as long as the file system allows" long_name

# unwritable FOLDER PATTERN [WRAPPER...]: GCC fails and says why.
unwritable() {
    refuses "$2" "${@:3}" "$GCC" "-fplugin=$PLUGIN" "-fplugin-arg-odds-report=$1" -O2 -c f1.c
}
mkdir -m 555 read_only
# Root may write anywhere until it gives that right up.
as_user=()
((EUID)) || as_user=(setpriv --bounding-set=-dac_override --inh-caps=-dac_override)
check "a read-only folder" unwritable read_only 'cannot write read_only/.*Permission denied' "${as_user[@]}"
check "an impossible folder" unwritable f1.c/reports 'f1.c/reports: Not a directory'

writes_nothing() {
    with "report=none$1" "$GCC" -O2 "$1" f1.c && [[ ! -e none$1 ]]
}
for flag in -E -M -fsyntax-only; do
    check "$flag writes nothing" writes_nothing "$flag"
done
