#!/bin/bash
# make install and uninstall, with the programs as built. See also make check-install.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/pages.sh
source "$testsuite/lib/pages.sh"

prefix="/opt/it's odd"
installed=$PWD/stage$prefix

in_stage() {
    make_here "DESTDIR=$PWD/stage" "PREFIX=$prefix" "$@"
}

loads_by_name() {
    staged gcc "$GCC" &&
        says '^total' bin/gcc -O2 -c "$inputs/sample.c" -fplugin=odds -fplugin-arg-odds-verify
}

readable_by_all() {
    (umask 077 && in_stage install) && silent find stage ! -perm -o=r
}

finds_the_header() {
    local flags
    flags=$(PKG_CONFIG_PATH=$installed/share/pkgconfig PKG_CONFIG_SYSROOT_DIR=$PWD/stage \
        pkg-config --cflags odds) && echo '#include <odds.h>' >client.c &&
        xargs "$GCC" -c client.c <<<"$flags"
}

manual_has() {
    silent groff -man -ww -z "$installed/share/man/man1/odds.1" &&
        MANWIDTH=200 man --local-file "$installed/share/man/man1/odds.1" >man.txt || return
    for word; do
        grep -qF -- "$word" man.txt || { echo "no $word" && return 1; }
    done
}

# A stand-in is enough for a second compiler here.
second() {
    printf '#!/bin/sh\necho second\n' >second && chmod +x second &&
        in_stage "GCC=$PWD/second" PLUGINDIR=/second "$@"
}

leaves_the_other_compiler() {
    second install-plugin && in_stage uninstall && ! loads_by_name &&
        ls stage/second/odds.so && "$installed/bin/odds" --version
}

leaves_nothing() {
    second uninstall && silent find stage -type f
}

leaves_a_foreign_plugin() {
    second install-plugin && echo packaged >stage/second/odds.so && second uninstall &&
        grep packaged stage/second/odds.so
}

# Nobody can make a folder below a file.
falls_back_to_a_path() {
    local flag
    says 'cannot write to /dev/null/plugin' \
        make_here install-plugin "PREFIX=$PWD/home" PLUGINDIR=/dev/null/plugin DESTDIR= &&
        flag=$(grep -o -- '-fplugin=/.*' said.txt) && "$GCC" "$flag" -O2 -c "$inputs/sample.c"
}

mapfile -t words < <(
    with help "$GCC" -E -x c /dev/null 2>&1 >/dev/null | awk '/^  / { print $1 }'
    for verb in $("$ODDS" --help | awk '/^  [a-z]/ { print $1 }'); do
        "$ODDS" "$verb" --help | tr -s ' ' '\n' | grep .
    done | sort -u | grep -vx usage:
)

check "installs for all to read, whatever the umask" readable_by_all
check "-fplugin=odds loads it" loads_by_name
check "the command runs" says '^odds [0-9]' "$installed/bin/odds" --version
check "pkg-config finds odds.h" finds_the_header
check "the man page has every word of the help" manual_has observe --trace "${words[@]}"
check "installs again" in_stage install
check "uninstall leaves what another compiler needs" leaves_the_other_compiler
check "and then nothing" leaves_nothing
check "it leaves a plugin that is not its own" leaves_a_foreign_plugin
check "without the compiler's folder, a path works" falls_back_to_a_path
check "a closed prefix is named" refuses "cannot write to /dev/null/bin; use sudo" \
    make_here install PREFIX=/dev/null DESTDIR=
check "a relative prefix is refused" refuses "PREFIX must be an absolute" in_stage install PREFIX=here
