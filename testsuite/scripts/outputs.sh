#!/bin/bash
# What is written to a pipe or a symbolic link goes through it, and does not replace it.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

profile_to() {
    "$ODDS" profile reports -o "$1"
}

page_to() {
    "$ODDS" report reports --html "$1"
}

# through_pipe WRITER: a writer that replaced the pipe would leave the reader waiting.
through_pipe() {
    rm -f pipe plain && mkfifo pipe && "$1" plain || return
    cat pipe >piped &
    if "$1" pipe && [[ -p pipe ]]; then
        wait $! && cmp plain piped
    else
        kill $!
        false
    fi
}

through_links() {
    profile_to first && [[ -L first && -L far/second ]] && cmp expected far/target
}

"$GCC" -O2 -fprofile-generate "$inputs/sample.c" -o sample && ./sample >printed &&
    with report=reports "$GCC" -O2 -fprofile-use "$inputs/sample.c" -o sample
profile_to expected
check "a profile into a pipe" through_pipe profile_to
check "a page into a pipe" through_pipe page_to

mkdir far && ln -s far/second first && ln -s target far/second && ln -s circle circle
check "links to a file that is not there yet" through_links
echo old >far/target && ln far/target earlier
check "links to a file" through_links
check "that file is replaced, not rewritten" grep -qx old earlier
check "a circle of links" refuses 'cannot write circle: Too many levels' profile_to circle
