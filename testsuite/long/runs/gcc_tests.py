"""GCC's own tests must not fail with the plugin where they pass without it."""

import json
import re
from functools import partial
from pathlib import Path

from driver.cache import cached, digest

from .cases import Case, Result
from .dejagnu import BAD, Verdict, run_tests, testsuite
from .subject import CACHE, LONG, MODES, Subject

TORTURE = {
    "c-compile": "gcc.c-torture/compile/*.c",
    "c-execute": "gcc.c-torture/execute/*.c",
    "c-ieee": "gcc.c-torture/execute/ieee/*.c",
    "c-profile": "gcc.dg/tree-prof/*.c",
    "c++-profile": "g++.dg/tree-prof/*.C",
    "c++-torture": "g++.dg/torture/*.C",
    "fortran-compile": "gfortran.fortran-torture/compile/*.[fF]*",
    "fortran-execute": "gfortran.fortran-torture/execute/*.[fF]*",
}
# Tests elsewhere that look at the profile.
PROFILE_FOLDERS = {"c-scans": ("gcc.dg/*.c", "gcc.dg/tree-ssa/*.c"),
                   "c++-scans": ("g++.dg/*.C", "g++.dg/tree-ssa/*.C")}
PROFILE_SCAN = re.compile(rb"Invalid sum|profile_estimate|predicted to|probability")
# Enough files to outweigh the harness's start.
BATCH = 40


def known_differences() -> dict[str, str]:
    """Each file whose scans may fail, with the reason."""
    lines = (LONG / "guesses.txt").read_text().splitlines()
    return dict(line.split(None, 1) for line in lines if line and not line.startswith("#"))


def without_plugin(subject: Subject, file: str) -> list[Verdict]:
    def run(folder: Path) -> None:
        verdicts = run_tests(subject.compiler, ("-fchecking",), [file], folder)
        (folder / "verdicts").write_text(json.dumps([vars(verdict) for verdict in verdicts]))

    key = digest(subject.compiler, file, LONG / "harness.exp")
    folder = cached(CACHE / "gcc-alone" / key, key, run)
    return [Verdict(**fields) for fields in json.loads((folder / "verdicts").read_text())]


def judge(subject: Subject, verdict: Verdict, mode: str, result: Result) -> None:
    text = f"{verdict.word} with {mode}: {verdict.file} {verdict.rest}"
    is_test = (testsuite(subject.compiler) / verdict.file).is_file()
    if is_test and verdict in without_plugin(subject, verdict.file):
        result.count("failing without the plugin too")
    elif "scan-" in verdict.rest and verdict.file in known_differences():
        result.count("scans for GCC's own guesses")
        result.notes.append(f"{verdict.file}: {known_differences()[verdict.file]}")
    else:
        result.failures.append(text)


def attempt(subject: Subject, files: list[str], folder: Path, result: Result) -> None:
    # The planted fault sends many a test into an endless loop.
    files, seconds = (files[:3], 5) if subject.has_fault else (files, 300)
    result.count("files", len(files))
    supported = []
    for mode, keys in MODES.items():
        flags = ("-fchecking", *subject.flags(*keys, fault="wrong"))
        verdicts = run_tests(subject.compiler, flags, files, folder / mode.replace(" ", "-"),
                             seconds)
        passes = sum(verdict.word == "PASS" for verdict in verdicts)
        result.passed += passes
        result.count("passes", passes)
        for verdict in verdicts:
            if verdict.word in BAD:
                judge(subject, verdict, mode, result)
        supported.append({verdict.file for verdict in verdicts if verdict.word != "UNSUPPORTED"})
    # The harness compiles probes to see what a test may use, so the plugin could switch tests off.
    for file in sorted(set(files) - set(files).intersection(*supported)):
        result.count("files not for this target")
        if any(verdict.word == "PASS" for verdict in without_plugin(subject, file)):
            result.failures.append(f"{file} runs only without the plugin")


def cases(subject: Subject) -> list[Case]:
    suite = testsuite(subject.compiler)
    groups = {group: list(suite.glob(pattern)) for group, pattern in TORTURE.items()}
    for group, patterns in PROFILE_FOLDERS.items():
        groups[group] = [path for pattern in patterns for path in suite.glob(pattern)
                         if PROFILE_SCAN.search(path.read_bytes())]
    found = []
    for group, paths in groups.items():
        files = sorted((str(path.relative_to(suite)) for path in paths),
                       key=lambda file: digest(subject.seed, file))
        found += [Case(group, str(first // BATCH),
                       partial(attempt, subject, files[first:first + BATCH]))
                  for first in range(0, len(files), BATCH)]
    return found
