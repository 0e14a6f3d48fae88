# shellcheck shell=bash
# Follows the manual's pages as a user with odds installed would. Comes after script.sh.
# shellcheck disable=SC2154 # script.sh sets root and testsuite

# make_here ARGUMENT...: make in the source tree, with the programs under test taken as they are.
make_here() {
    make --silent -C "$root" "GCC=$GCC" "BUILD=$BUILD" "--old-file=$PLUGIN" "--old-file=$ODDS" "$@"
}

# redirected NAME DRIVER FOLDER: makes bin/NAME, a driver whose plugin folder is FOLDER/plugin.
redirected() {
    mkdir -p bin "$3/plugin" &&
        ln -sfn "$("$2" -print-file-name=plugin)/include" "$3/plugin/include" &&
        printf '#!/bin/bash\nexec %q %q "$@"\n' "$(command -v "$2")" "-B$3/" >"bin/$1" &&
        chmod +x "bin/$1"
}

# Installs below the current folder. Then gcc, g++ and gfortran on the PATH take -fplugin=odds.
install_for_pages() {
    make_here install "PREFIX=$PWD/prefix" "PLUGINDIR=$PWD/compiler/plugin" DESTDIR= >/dev/null &&
        redirected gcc "$GCC" "$PWD/compiler" && redirected cc "$GCC" "$PWD/compiler" &&
        redirected g++ "$GXX" "$PWD/compiler" && redirected c++ "$GXX" "$PWD/compiler" &&
        redirected gfortran "$GFORTRAN" "$PWD/compiler" || return
    export PATH=$PWD/bin:$PWD/prefix/bin:$PATH PKG_CONFIG_PATH=$PWD/prefix/share/pkgconfig
    export CCACHE_DIR=$PWD/ccache
    unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
}

run_block() {
    eval "$(cat)" >"$page_output" 2>&1 </dev/null
    blocks_run=$((blocks_run + 1))
}

write_block() {
    mkdir -p "$(dirname "$1")" && cat >"$1"
}

# printed [MAJOR]: the last output holds the input's lines, in order. `...` stands for any text.
printed() {
    local rest piece
    [[ ${1:-$page_gcc} == "$page_gcc" ]] || return 0
    rest=$(tr -s ' \t' ' ' <"$page_output")
    while read -r piece; do
        if [[ $rest != *"$piece"* ]]; then
            echo "the output lacks: $piece"
            return 1
        fi
        rest=${rest#*"$piece"}
    done < <(tr -s ' \t' ' ' | sed 's/\.\.\./\n/g')
}

page_ended() {
    ((!$? && blocks_run)) && exit
    echo "$page_name:$at: this block failed; the last output was:" >&3
    tail -n 30 "$page_output" >&3
    exit 1
}

# follow PAGE FOLDER [MARK]: runs the page's blocks in the folder, in one shell that stops at a failure.
follow() {
    mkdir -p "$2" && awk -v "wanted=${3:-}" -f "$testsuite/lib/page.awk" "$1" >"$2.sh" || return
    [[ -e $2/examples ]] || cp -r "$root/examples" "$2/"
    odds_source=$root page_name=${1#"$root/"} page_output=$(realpath "$2.out") \
    page_gcc=$("$GCC" -dumpfullversion | cut -d. -f1) \
        env --chdir="$2" --unset=BUILD --unset=GCC --unset=PLUGIN --unset=ODDS \
        bash -e -o pipefail -c "$(declare -f run_block write_block printed page_ended)
            exec 3>&2; trap page_ended EXIT; $(<"$2.sh")"
}

# staged NAME DRIVER: bin/NAME is the driver as it would be if the folder `stage` were the root.
staged() {
    redirected "$1" "$2" "$PWD/stage$(realpath "$("$2" -print-file-name=plugin)/..")"
}

# main_job PREFIX: the guide for shipping code, with nothing of odds but what is in `stage`.
main_job() {
    staged gcc "$GCC" && mkdir job && cp -r "stage$1/share/doc/odds/examples" job/ &&
        PATH=$PWD/bin:$PWD/stage$1/bin:$PATH follow "$root/docs/shipping.md" job
}
