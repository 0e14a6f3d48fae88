# shellcheck shell=bash
# What the tests of portable profiles share.
# shellcheck source=../../lib/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../lib/script.sh"

fixtures=$testsuite/scripts/portable

# train NAME [ARGUMENT...]: runs the program in the folder NAME, and leaves its reports in
# NAME/reports, what it printed in NAME.truth and its profile in NAME.odds.
train() (
    mkdir -p "$1" && cd "$1" && cp "$fixtures"/*.[ch] . &&
        "$GCC" -O2 -fprofile-generate program.c marks.c -o program &&
        ./program "${@:2}" | sort >"../$1.truth" &&
        with report=reports "$GCC" -O2 -fprofile-use program.c marks.c -o program &&
        "$ODDS" profile reports -o "../$1.odds" >/dev/null
)

# record NAME DRIVER ARGUMENT... [-- RUN_ARGUMENT]: the same for any program, in the present folder.
# Leaves NAME.odds, and what it printed in NAME.out.
record() {
    local name=$1 driver=$2 build=("${@:3}") run=()
    if [[ ${*: -2:1} == -- ]]; then
        build=("${@:3:$#-4}") run=("${@: -1}")
    fi
    rm -f "$name"-*.gcda "$name.gcda" &&
        "$driver" -O2 -fprofile-generate "${build[@]}" -o "$name" && "./$name" "${run[@]}" >"$name.out" &&
        with "report=$name.reports" "$driver" -O2 -fprofile-use "${build[@]}" -o "$name" &&
        "$ODDS" profile "$name.reports" -o "$name.odds" >/dev/null
}

# The executions of each mark's calls, by a dump with blocks on standard input.
marks_in_dump() {
    awk '/^;; Function/ { count = 0 }
        /<bb [0-9]+> \[/ { count = match($0, /\[count: [0-9]+/) ? substr($0, RSTART + 8, RLENGTH - 8) : 0 }
        $1 ~ /^mark_/ && $2 == "();" { sum[$1] += count }
        END { for (mark in sum) if (sum[mark] && mark != "mark_unreached") print mark, sum[mark] }' | sort
}

# near_truth TRUTH DUMP: every mark's count is within 1% of the real one.
near_truth() {
    marks_in_dump <"$2" | join -a1 -a2 -e0 -o0,1.2,2.2 "$1" - | tee compared.txt &&
        awk '($2 - $3) ^ 2 > (0.01 * $2 + 1) ^ 2 { bad = 1 } END { exit bad || NR < 10 }' compared.txt
}

# compile KEYS OPTION...: leaves program.s and the last GIMPLE dump, in the present folder.
compile() {
    silent with "$1" "$GCC" -O2 -fchecking -Wall -fdump-tree-optimized=optimized.dump -S \
        -I "$fixtures" "${source:-$fixtures/program.c}" -o program.s "${@:2}"
}

# body FUNCTION: its assembly.
body() {
    sed -n "/^$1:/,/\\.size\\t$1,/p" program.s
}

has() { body "$1" | grep -qE -- "$2"; }
lacks() { body "$1" | grep -q . && ! has "$@"; }
section_of() { sed -n "/\\.section\\|\\.text/h; /^$1:/{x;p}" program.s | grep -qE -- "$2"; }
