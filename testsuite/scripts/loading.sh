#!/bin/bash
# Loading the plugin, and what it says when that cannot work.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

symbols() {
    nm --dynamic --format=just-symbols --without-symbol-versions "$@" | sort -u
}

# The plugin's references are weak, so a missing symbol would show only when it is called.
resolves_in() {
    local program libraries
    program=$("$1" "-print-prog-name=$2")
    mapfile -t libraries < <(ldd "$program" "$PLUGIN" | awk '$3 ~ /^\// { print $3 }')
    symbols --defined-only "$program" "${libraries[@]}" >defined.txt &&
        symbols --undefined-only "$PLUGIN" | grep -vE '^(_ITM_|__gmon_start__)' >wanted.txt &&
        silent comm -23 wanted.txt defined.txt
}

# Names that start with odds_ are the interface for other plugins.
exports_only_its_interface() {
    symbols --defined-only "$PLUGIN" | grep -v '^odds_' |
        diff - <(printf '%s\n' plugin_init plugin_is_GPL_compatible)
}

needs_only_the_c_library() {
    readelf --dynamic "$PLUGIN" | grep NEEDED >needed.txt && ! grep -vE '\[(lib[cm]\.|ld-)' needed.txt
}

version=$("$GCC" -dumpfullversion)
other=gcc-11
[[ $version == 11.* ]] && other=gcc-12

refused_by_another_compiler() {
    refuses "built for GCC $version .*but this is GCC $($other -dumpfullversion) " \
        with "" "$other" -O2 -c "$inputs/sample.c" && grep -E "make GCC=\S*$other BUILD=" said.txt
}

missing_headers() {
    cat >bare-gcc <<'END'
#!/bin/sh
if [ "$1" = -dumpversion ]; then echo 12; else echo plugin; fi
END
    chmod +x bare-gcc &&
        refuses "no plugin headers; install gcc-12-plugin-dev" \
            make -C "$root" "GCC=$PWD/bare-gcc" "BUILD=$PWD/bare"
}

check "every symbol resolves in cc1" resolves_in "$GCC" cc1
check "every symbol resolves in cc1plus" resolves_in "$GXX" cc1plus
check "every symbol resolves in f951" resolves_in "$GFORTRAN" f951
check "every symbol resolves in lto1" resolves_in "$GCC" lto1
check "exports only its interface" exports_only_its_interface
check "needs only the C library" needs_only_the_c_library
check "another compiler names both versions and the cure" refused_by_another_compiler
check "missing headers name the package" missing_headers
check "a missing compiler is named" refuses "cannot run the compiler 'no-gcc'" \
    make -C "$root" GCC=no-gcc "BUILD=$PWD/none"
