"""Binutils, built with the plugin in CFLAGS, must pass the tests that it passes without."""

import shlex
from functools import partial
from pathlib import Path

from driver.cache import cached, digest
from driver.compiler import Flags
from driver.download import download
from driver.process import call

from . import capped
from .cases import Case, Result
from .dejagnu import BAD, Verdict, read_summary
from .subject import CACHE, MODES, Subject

TOOLS = ("binutils", "gas")
CONFIGURE = ("--disable-nls", "--disable-werror", "--disable-gprofng", "--disable-gold",
             "--disable-shared", "--disable-dependency-tracking")


def package() -> Path:
    return download("binutils", "")


def source_tree() -> Path:
    return cached(CACHE / "binutils", package().name, lambda folder: call(
        ["dpkg-source", "--no-check", "--no-copy", "-x", package(), "src"], folder)) / "src"


def build_and_test(subject: Subject, flags: Flags, folder: Path) -> None:
    make = ["make", "--silent", "MAKEINFO=true"]
    capped.succeed([source_tree() / "configure", *CONFIGURE, f"CC={subject.compiler.gcc}",
                    f"CFLAGS={shlex.join(('-O2', *flags))}"], folder)
    capped.succeed([*make, "all-ld", *(f"all-{tool}" for tool in TOOLS)], folder)
    # The programs that the tests compile are input for the tools, and get no plugin.
    capped.run([*make, "-k", "CFLAGS_FOR_TARGET=-O2 -g", *(f"check-{tool}" for tool in TOOLS)],
               folder, 1200)


def verdicts(folder: Path) -> list[Verdict]:
    return [verdict for tool in TOOLS for summary in (folder / tool).rglob(f"{tool}.sum")
            for verdict in read_summary(summary)]


def without_plugin(subject: Subject) -> list[Verdict]:
    key = digest(subject.compiler, package().name, CONFIGURE, TOOLS)
    return verdicts(cached(CACHE / "binutils-alone", key, partial(build_and_test, subject, ())))


def attempt(subject: Subject, keys: tuple[str, ...], folder: Path, result: Result) -> None:
    build_and_test(subject, ("-fchecking", *subject.flags(*keys, fault="wrong")), folder)
    found = verdicts(folder)
    result.count("objects", len(list(folder.rglob("*.o"))))
    result.count("passes", sum(verdict.word == "PASS" for verdict in found))
    result.check(all(any((folder / tool).rglob(f"{tool}.sum")) for tool in TOOLS), "no tests ran")
    for verdict in found:
        if verdict.word == "PASS":
            result.passed += 1
        elif verdict.word in BAD and verdict in without_plugin(subject):
            result.count("failing without the plugin too")
        elif verdict.word in BAD:
            result.failures.append(f"{verdict.word}: {verdict.file} {verdict.rest}")


def cases(subject: Subject) -> list[Case]:
    return [Case("binutils", mode, partial(attempt, subject, keys)) for mode, keys in MODES.items()]
