#!/bin/bash
# Counts that were recorded with or without the plugin serve a compilation with or without it.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

# compile gcc|odds OPTION...
compile() {
    local plugin=()
    [[ $1 == odds ]] && plugin=("-fplugin=$PLUGIN")
    "$driver" "${plugin[@]}" -O2 "${@:2}" -c "$source" -o sample.o
}

# train gcc|odds
train() {
    rm -f sample.gcda && compile "$1" -fprofile-generate &&
        "$driver" -fprofile-generate sample.o -o trainee && ./trainee && mv sample.gcda "$1.gcda"
}

# load TRAINER USER: leaves the counts that GCC read for each edge in TRAINER-USER.counts.
load() {
    cp "$1.gcda" sample.gcda &&
        silent compile "$2" -fprofile-use -Wcoverage-mismatch -Wmissing-profile -fchecking \
            -fdump-ipa-profile-details=profile.dump &&
        grep '^Read edge from' profile.dump >"$1-$2.counts"
}

same_counts() {
    load "$1" "$2" && diff gcc-gcc.counts "$1-$2.counts"
}

for source in "$inputs"/sample.c "$inputs"/sample.cc; do
    driver=$(driver_for "$source")
    name=$(basename "$source")
    train gcc && load gcc gcc || exit 2
    check "$name: trains with the plugin" train odds
    check "$name: trained without the plugin, used with it" same_counts gcc odds
    check "$name: trained with the plugin, used without it" same_counts odds gcc
    check "$name: trained and used with the plugin" same_counts odds odds
done
