#!/bin/bash
# Precompiled headers, which save GCC's own state and bring it back in another process.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

cat >header.h <<'END'
void rare(int);
static inline void note(int x) { if (__builtin_expect(x, 0)) rare(x); }
END
printf '#include "header.h"\nvoid use(int x) { note(x); }\n' | tee user.c >user.cc

# same_code SOURCE WRITER_KEYS: the header's user gets the code that it gets from the plain header.
same_code() {
    local driver
    driver=$(driver_for "$1")
    rm -f header.h.gch
    with "" "$driver" -O2 -S "$1" -o plain.s &&
        with "$2" "$driver" -O2 header.h &&
        says '^! .*header.h.gch' with "" "$driver" -O2 -H -S "$1" -o precompiled.s &&
        "$driver" -O2 -S "$1" -o alone.s &&
        diff <(grep -v '\.LF[BE]' plain.s) <(grep -v '\.LF[BE]' precompiled.s)
}

for source in user.c user.cc; do
    check "$source: a header precompiled with the plugin" same_code $source ""
    check "$source: a header precompiled without it" same_code $source disable
done
