#!/bin/bash
# The Fortran front end frees its files' names before the compiler ends.
# shellcheck source=../lib/script.sh
source "$(dirname "$0")/../lib/script.sh"

printf '%s\n' 'subroutine choose(n)' "include 'branch.inc'" 'end' >main.f90
printf '%s\n' 'if (n > 3) call large(n)' 'call always(n)' >branch.inc

names_its_sources() {
    with report=reports "$GFORTRAN" -O2 -c main.f90 &&
        jq -e --slurp 'any(.[]; .sources? // {} | keys == ["branch.inc", "main.f90"])' reports/*
}

check "a report has the digest of an included file" names_its_sources
