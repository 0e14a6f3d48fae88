# shellcheck shell=bash
# What the tests of odds.h share. Comes after script.sh.
# shellcheck disable=SC2154 # script.sh sets root and testsuite

sources=$testsuite/scripts/clients
for client in probe meddle; do
    cc -std=c11 -Wall -Wextra -Werror -shared -fPIC "-I$root" "$testsuite/plugins/$client.c" \
        -o $client.so || exit
done

# probed KEYS ARGUMENT...: runs GCC with odds, which may find no fault, and the probe. A key that
# starts with odds: is for odds.
probed() {
    local keys key flags=()
    read -ra keys <<<"$1"
    for key in "${keys[@]}"; do
        [[ $key == odds:* ]] && flags+=("-fplugin-arg-odds-${key#odds:}") ||
            flags+=("-fplugin-arg-probe-$key")
    done
    [[ $1 == *odds:observe* ]] || flags+=(-fplugin-arg-odds-verify=error)
    with "" "$GCC" -O2 -fchecking -fplugin=./probe.so "${flags[@]}" "${@:2}" 2>&1
}

# on_parts KEYS OPTION...: compiles parts.c to out.s. The probe's words are left in heard.txt.
on_parts() {
    probed "$1" -S "$sources/parts.c" -o out.s "${@:2}" | tee heard.txt
}

train() {
    "$GCC" -O2 -fprofile-generate -c "$sources/trained.c" -o trained.o &&
        "$GCC" -fprofile-generate trained.o -o trained && ./trained
}

# on_trained KEYS OPTION...: the same for trained.c, with its counts.
on_trained() {
    probed "$1" -fprofile-use -Werror=missing-profile -S "$sources/trained.c" -o trained.s "${@:2}" |
        tee heard.txt && mv trained.s out.s
}

# heard PATTERN...: each matches a line of heard.txt.
heard() {
    for pattern in "$@"; do
        grep -qE -- "$pattern" heard.txt || { echo "missing: $pattern" && return 1; }
    done
}

# code FUNCTION: its assembly in out.s, with any cold part.
code() {
    sed -n "/^$1\(\.[a-z]*\.[0-9]*\)*:/,/\.size\s*$1[,.]/p" out.s
}

# GCC divides by a constant with `div` just where it compiles for size.
is_small() {
    code "$1" | grep -E '\sdivl?\s'
}

is_fast() {
    code "$1" | grep -E '\s(i?mul|lea)' && ! is_small "$1"
}
