#!/bin/bash
# `odds report --html`, opened from disk in headless Chromium. CHROMIUM names another browser.
# shellcheck disable=SC2317 # the functions are called through `check`
# shellcheck source=../lib/script.sh
source "$(dirname "$(realpath "$0")")/../lib/script.sh"
# shellcheck source=overview/project.sh
source "$testsuite/scripts/overview/project.sh"

make_project || exit
{ printf '\n%.0s' {1..9000} && echo 'void work(void); void last(int x) { if (x) work(); }'; } >src/long.c
with report=repaired "$GCC" -O2 -c src/long.c
check "writes a page" "$ODDS" report repaired --compare observed --html page.html
check "or one in a folder" "$ODDS" report repaired --compare observed --html made/folder/
check "which is the same each time" cmp page.html made/folder/index.html
check "says where it cannot write" refuses 'cannot write missing/page.html' "$ODDS" report repaired --html missing/page.html
check "does without Graphviz, and says so" says "cannot run Graphviz" env PATH=/missing "$ODDS" report repaired --html plain.html

chosen_sources() {
    "$ODDS" report repaired --html chosen.html --sources 'rates.*' && grep -q 'if (failed)' chosen.html &&
        ! grep -q 'window.obeyed' chosen.html
}
check "annotates only the chosen sources" chosen_sources

browser=("${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--user-data-dir=$PWD/browser" "--window-size=1300,900")
# Chromium refuses to start as root with its sandbox on.
((EUID)) || browser+=(--no-sandbox)
{
    cat page.html
    echo "<script>$(sed 's|</script|<\\/script|g; s|<!--|\\x3c!--|g' "$testsuite/scripts/overview/visit.js")</script>"
} >visited.html
timeout 300 "${browser[@]}" --dump-dom "$PWD/visited.html" >visit.txt 2>browser.log
check "the browser visits every view" grep -x visited visit.txt
grep -E '^(PASS|FAIL): ' visit.txt
