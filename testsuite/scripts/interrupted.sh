#!/bin/bash
# A compile that is cut short, or whose disk fills up, leaves the last report whole and nothing else.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

compile() {
    with report=reports "$GCC" -O2 -S "$inputs/sample.c" -o /dev/null -dumpbase unit "$@"
}

compile && cp -r reports earlier
is_as_before() {
    diff -r earlier reports
}

# A cap on a file's size fails a write midway, as a full disk does. Unless ignored, it also kills.
disk_fills() (
    ulimit -f 2
    trap '' XFSZ
    refuses 'odds: cannot write reports/.*File too large' compile && is_as_before
)

killed_while_writing() (
    ulimit -c 0 -f 2
    refuses 'size limit|too large' compile && is_as_before
)

# The compiler waits on a pipe for its input.
killed_while_compiling() {
    rm -f pid waiting.h && mkfifo waiting.h
    # shellcheck disable=SC2016 # for the wrapper
    echo 'echo $$ >pid; exec "$@"' >wrapper
    compile -wrapper sh,wrapper -include waiting.h &
    { kill "-$1" "$(<pid)"; } >waiting.h
    ! wait $! && is_as_before
}

output_is_full() {
    "$ODDS" "$@" >/dev/full
}

check "a full disk" disk_fills
check "killed while writing" killed_while_writing
check "terminated while compiling" killed_while_compiling TERM
check "killed while compiling" killed_while_compiling KILL
check "the command's output is full" refuses 'No space left' output_is_full facts
