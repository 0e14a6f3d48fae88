#!/bin/bash
# The recipes of docs/recipes.md rebuild just when they must, and ccache gives no stale hit.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/pages.sh
source "$testsuite/lib/pages.sh"

install_for_pages || exit
export CCACHE_STATSLOG=$PWD/cache.log
reports=$PWD/reports

# Puts the keys that speak into every configure check, and each command line into the program.
CFLAGS="-g -fplugin=$(gcc -print-file-name=plugin/odds.so) -fplugin-arg-odds-verify"
export CFLAGS+=" -fplugin-arg-odds-report=$reports"
check "the recipes build" follow "$root/docs/recipes.md" page
cd page || exit

checks_were_silent() {
    local logs=(autotools/build/config.log cmake/build/CMakeFiles/CMake*.{log,yaml}
        meson/build/meson-logs/meson-log.txt)
    (($(grep -ls odds-verify "${logs[@]}" | cut -d/ -f1 | sort -u | wc -l) == 3)) &&
        ! grep -qs 'profile mismatches' "${logs[@]}"
}

reports_only_the_program() {
    ls "$reports"/main* && silent find "$reports" -type f ! -name 'main.*' ! -name 'parse.*' ! -name 'sum-*'
}

check "configure checks are silent" checks_were_silent
check "and leave no report" reports_only_the_program

build() {
    case $system in
    make) make -C make CC='ccache gcc' ;;
    meson) ninja -C meson/build ;;
    *) make -C "$system/build" ;;
    esac
}

# builds_with MISSES HITS: and the program works.
builds_with() {
    : >"$CCACHE_STATSLOG"
    build && [[ $(seq 1000 | "$program") == 500500 ]] && cat "$CCACHE_STATSLOG" &&
        (($(grep -cx cache_miss "$CCACHE_STATSLOG") == $1)) &&
        (($(grep -c _cache_hit "$CCACHE_STATSLOG") == $2))
}

# The link's own compiler got the stamp of the files as they are now.
link_is_current() {
    local stamp
    stamp=$(cat "$plugin" "$system"/sum.{rules,model,odds} | sha256sum | cut -c1-64)
    grep -aq "GNU GIMPLE[[:print:]]*-fplugin-arg-odds-stamp=$stamp" "$program"
}

# change FILE: gives it other contents, which are as valid.
change() {
    case $1 in
    *.model) cp other.model "$1" ;;
    *) echo >>"$1" ;;
    esac
}

rebuilds_after() {
    change "$1" && builds_with 2 0 && link_is_current
}

plugin=$(gcc -print-file-name=plugin/odds.so)
cp "$root/predict/default.model" other.model
for system in make autotools cmake meson; do
    program=$(find "$system" -type f -name sum)
    check "$system: rebuilds for a new plugin" rebuilds_after "$plugin"
    for kind in rules model odds; do
        check "$system: rebuilds for a new sum.$kind" rebuilds_after "$system/sum.$kind"
    done
    check "$system: and not without a change" builds_with 0 0
    find "$system" -name '*.o' -delete
    check "$system: ccache has the objects" builds_with 0 2
done
