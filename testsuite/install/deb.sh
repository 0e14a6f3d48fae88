#!/bin/bash
# The Debian packages, installed by dpkg in a folder that has a copy of this system's package list.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/pages.sh
source "$testsuite/lib/pages.sh"

PATH=$PATH:/usr/sbin:/sbin
compiler=gcc-$("$GCC" -dumpversion)

# dpkg_in FOLDER ARGUMENT...
dpkg_in() {
    if [[ ! -d $1 ]]; then
        mkdir -p "$1"/var/lib/dpkg/{info,updates} &&
            cp /var/lib/dpkg/status "$1/var/lib/dpkg/" && echo 1 >"$1/var/lib/dpkg/info/format"
    fi
    dpkg "--root=$PWD/$1" "--log=$PWD/dpkg.log" --force-not-root --no-triggers "${@:2}" 2>&1 |
        sed '/files list file for package/d'
}

with_a_newer_compiler() {
    dpkg_in newer --version &&
        sed -i "/^Package: $compiler\$/,/^\$/s/^Version: .*/&+1/" newer/var/lib/dpkg/status &&
        dpkg_in newer --install "$BUILD"/odds*.deb
}

purges() {
    dpkg_in stage --purge odds "odds-$compiler" && silent find stage/usr -type f
}

redirected own-gcc "$GCC" "$PWD/own"
check "a compiler from no package is refused" refuses "no Debian package holds" \
    make_here deb "GCC=$PWD/bin/own-gcc"
check "the packages are made" make_here deb
check "they install" dpkg_in stage --install "$BUILD"/odds*.deb
check "and do the main job" main_job /usr
check "and can be purged" purges
check "the plugin needs its very compiler" refuses "odds-$compiler depends on $compiler \(= " \
    with_a_newer_compiler
