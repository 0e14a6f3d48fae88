#!/bin/bash
# The last commit, as a clone and as a tarball, installed by the manual's commands and then deleted.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/pages.sh
source "$testsuite/lib/pages.sh"

# Unoptimised, and with a cache of its own, so that a file is compiled once for both trees.
export CC="ccache cc" CXX="ccache g++" CFLAGS=-O0 CXXFLAGS=-O0 CCACHE_DIR=$PWD/ccache
mkdir mocks && printf '#!/bin/sh\nexec "$@"\n' >mocks/sudo && chmod +x mocks/sudo
PATH=$PWD/mocks:$PATH
GCC=gcc
cross=aarch64-linux-gnu-gcc-12
sum=("$root"/examples/sum/*.c)

from_clone() {
    git clone --quiet "file://$root" odds || return
    for page in README.md docs/install.md; do
        DESTDIR=$PWD/stage follow "$PWD/odds/$page" odds 'run in a clone' || return
    done
    git -C odds status --porcelain | diff /dev/null - && make -C odds BUILD="$PWD/.." dist && rm -rf odds
}

from_tarball() {
    tar -xf ../odds-*.tar.gz && make -C odds-*/ BUILD=build install "DESTDIR=$PWD/stage" PREFIX=/opt/odds &&
        rm -rf odds-*/
}

# adds_up DRIVER RUNNER FLAG...
adds_up() {
    "$1" -O2 "${sum[@]}" -o sum "${@:3}" && [[ $(seq 1000 | "$2" ./sum) == 500500 ]]
}

has_its_own_plugin() {
    staged "$1" "$1" && says '^total' adds_up "bin/$1" "$2" -static -fplugin=odds -fplugin-arg-odds-verify
}

on_aarch64() {
    adds_up "bin/$cross" qemu-aarch64 -static -fplugin=odds "$@"
}

reads_feedback_of_aarch64() {
    on_aarch64 -fprofile-generate &&
        says 'main.c:14:.*contradict.*1000 of 1000' \
            on_aarch64 -fprofile-use -fplugin-arg-odds-{warn=hints,report=reports} &&
        stage/usr/local/bin/odds profile reports -o sum.odds && on_aarch64 -fplugin-arg-odds-profile=sum.odds
}

# rates.c hints one jump at 12.5% and one at 25%.
maps_aarch64() {
    "bin/$cross" -O2 -fplugin=odds -fplugin-arg-odds-map "$testsuite"/scripts/trace/{rates,driver}.c \
        -static -o rates && qemu-aarch64 ./rates &&
        aarch64-linux-gnu-objcopy --dump-section .debug_odds_map=map rates copy &&
        aarch64-linux-gnu-objdump --disassemble --no-show-raw-insn rates >code &&
        "$testsuite/install/aarch64_jumps.py" map code main step never_called | tee jumps.txt &&
        grep -qxE '0\.(125|875)' jumps.txt && grep -qxE '0\.(250|750)' jumps.txt
}

mkdir clone tarball && cd clone || exit
check "a clone installs as the manual says" from_clone
check "and does the main job" main_job /usr/local
check "beside it, GCC 11 has its own plugin" has_its_own_plugin gcc-11 env
check "and so has a cross compiler" has_its_own_plugin $cross qemu-aarch64
check "aarch64: LTO" on_aarch64 -flto -fchecking
check "aarch64: feedback, and a portable profile from it" reads_feedback_of_aarch64
check "aarch64: the map has just the conditional jumps" maps_aarch64
cd ../tarball || exit
check "a tarball installs" from_tarball
check "and does the main job" main_job /opt/odds
