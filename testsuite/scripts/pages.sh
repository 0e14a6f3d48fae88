#!/bin/bash
# The commands of the README and the manual. PAGES='docs/lab.md' chooses pages.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"
# shellcheck source=../lib/pages.sh
source "$testsuite/lib/pages.sh"

install_for_pages || exit

# recipes.sh follows its own page, and then goes on in the same folders.
marked=$(cd "$root" && grep -l '^<!-- run -->$' README.md docs/*.md | grep -vx docs/recipes.md)
for page in ${PAGES:-$marked}; do
    check "$page" follow "$root/$page" "$(basename "$page" .md)"
done

reference_is_current() {
    "$root/setup/reference" markdown | diff "$root/docs/reference.md" -
}

# missing_files PAGE...: source files that these pages name, and pages that the sources name.
missing_files() {
    local folders=(bench examples passes plugin predict profile setup testsuite tool) name
    {
        grep -ohP "(?<=\`)($(IFS='|' && echo "${folders[*]}"))/[\w*./-]*" "$@"
        grep -rohIE 'docs/[a-z-]+\.md' "${folders[@]/#/$root/}"
    } | sort -u | while read -r name; do
        compgen -G "$root/$name" >/dev/null || echo "$name"
    done
}

check "the reference has the current help, or else run make reference" reference_is_current
check "every link leads somewhere" "$testsuite/links" "$root"/*.md "$root"/docs/*.md
check "every file that is named exists" silent missing_files "$root"/README.md "$root"/docs/*.md
echo $'[a](#nowhere) \x60tool/gone.c\x60' >broken.md
check "a missing file is found" says '^tool/gone.c$' missing_files broken.md
check "a broken link is found" refuses 'broken.md: #nowhere' "$testsuite/links" broken.md

# made_up LINE...: follows a page of these lines, with ~~~ for its fences.
made_up() {
    printf '%s\n' "${@//'~~~'/\`\`\`}" >made-up.md && follow "$PWD/made-up.md" made-up
}

greeting=('<!-- setup: who=you -->' '<!-- file: a/b -->' '~~~' hello '~~~'
    '<!-- run -->' '~~~sh' "cat a/b; echo \"dear   old \$who\"" '~~~' '<!-- prints -->' '~~~')
check "a page's blocks share files and variables" made_up "${greeting[@]}" hello 'dear ... you' '~~~'
check "other output fails a page" refuses 'lacks: hello' made_up "${greeting[@]}" you hello '~~~'
check "so does a command in mid-block" refuses 'made-up.md:2: this block failed' \
    made_up '<!-- run -->' '~~~sh' 'false | cat' true '~~~'
check "so do unmarked commands" refuses 'md:1: commands need' made_up '~~~sh' true '~~~'
check "so does a mistyped mark" refuses "unknown mark 'rum'" made_up '<!-- rum -->' '~~~' '~~~'
