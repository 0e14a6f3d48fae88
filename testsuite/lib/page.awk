# Turns a Markdown page into a script of its marked blocks; docs/testing.md describes the marks.
# With -v wanted=MARK, the blocks with that mark are the ones to run.

function refuse(cause) {
    printf "%s:%d: %s\n", FILENAME, FNR, cause >"/dev/stderr"
    failed = 1
    exit 1
}

function opening() {
    if (mark == wanted)
        return "run_block"
    if (wanted != "run" || mark ~ /^(|run in a clone|run with GCC.s source|not run: .+)$/)
        return ":"
    if (mark ~ /^prints( with GCC [0-9]+)?$/)
        return "printed " substr(mark, length("prints with GCC ") + 1)
    if (mark ~ /^file: [^ ]+$/)
        return "write_block " substr(mark, length("file: ") + 1)
    refuse("unknown mark '" mark "'")
}

BEGIN { if (!wanted) wanted = "run" }

inside && /^```$/ { print "END_OF_BLOCK"; inside = 0; next }
inside { print; next }

/^```/ {
    if (!mark && /^```(sh|bash|shell|console)$/)
        refuse("commands need <!-- run --> or <!-- not run: WHY -->")
    print "at=" FNR "; " opening() " <<'END_OF_BLOCK'"
    inside = 1
    mark = ""
    next
}

mark && NF { refuse("no block follows the mark '" mark "'") }

/^<!-- .* -->$/ {
    mark = substr($0, 6, length($0) - 9)
    if (sub(/^setup: /, "", mark)) {
        if (wanted == "run")
            print "at=" FNR "; run_block <<'END_OF_BLOCK'\n" mark "\nEND_OF_BLOCK"
        mark = ""
    }
}

END { if (inside && !failed) refuse("a block is not closed") }
