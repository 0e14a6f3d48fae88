"""Random programs must print the checksum that they print without the plugin."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from driver.cache import cached, digest
from driver.compiler import Flags, find_compiler
from driver.process import call

from . import capped
from .cases import Case, Result
from .subject import CACHE, MODES, Subject

PROGRAMS = 2000
# One program in this many is also built from a profile of its own run.
TRAINED = 7
VERSIONS = [int(word) for word in os.environ.get("MATRIX", "11 12 13 14 15 16").split()]
LEVELS = ("-O2", "-O3", "-Os", "-O1", "-O2 -flto")
SIZE = ("--max-funcs", "6", "--max-array-dim", "2", "--max-array-len-per-dim", "5")
COMMON = ("-w", "-I/usr/include/csmith")


def checksum(gcc: Path, flags: Flags, source: Path, folder: Path, seconds: int) -> str:
    capped.succeed([gcc, *COMMON, *flags, source, "-o", "program"], folder)
    ending = capped.run(["./program"], folder, seconds)
    return ending.describe() if ending.status else ending.output.strip()


def program(seed: int, number: int) -> tuple[Path, str]:
    """A program that ends, with its checksum from an unoptimised build."""
    def generate(folder: Path) -> None:
        for draw in range(seed * 10**7 + number * 1000, 2**32):
            call(["csmith", "--seed", str(draw), *SIZE, "-o", "test.c"], folder)
            printed = checksum(find_compiler("gcc").gcc, (), folder / "test.c", folder, 1)
            if printed.startswith("checksum"):
                (folder / "checksum").write_text(printed)
                (folder / "program").unlink()
                return

    folder = cached(CACHE / "csmith" / f"{seed}-{number}", digest(SIZE), generate)
    return folder / "test.c", (folder / "checksum").read_text()


def ways(subject: Subject, odds: Path, number: int, folder: Path) -> Iterator[tuple[str, Flags]]:
    """Each is built and run before the next is asked for."""
    flags = partial(subject.flags, fault="wrong")
    yield from ((mode, flags(*keys)) for mode, keys in MODES.items())
    # Planted hints bring in the code that follows and restores them.
    yield "expectify", flags(f"expectify={number}")
    if number % TRAINED == 0:
        yield "counters", ("-fprofile-generate", *flags())
        yield "feedback", ("-fprofile-use", *flags("report=trained"))
        capped.succeed([odds, "profile", "trained", "-o", "profile"], folder)
        yield "a portable profile", flags("profile=profile")


def attempt(subject: Subject, odds: Path, number: int, folder: Path, result: Result) -> None:
    source, wanted = program(subject.seed, number)
    level = tuple(LEVELS[number // len(VERSIONS) % len(LEVELS)].split())
    gcc = subject.compiler.gcc
    result.count("programs")
    for way, flags in ways(subject, odds, number, folder):
        printed = checksum(gcc, (*level, "-fchecking", *flags), source, folder, 10)
        if printed != wanted and printed == checksum(gcc, level, source, folder, 10):
            result.notes.append(f"{source} at {level}: {gcc} is wrong without the plugin too")
            return
        result.check(printed == wanted, f"{source} with {way} at {level}: {printed}")


def for_version(subject: Subject, version: int) -> Subject:
    gcc = f"gcc-{version}" if version <= 12 else str(CACHE.parent / f"gcc-{version}/bin/gcc")
    return replace(subject, compiler=find_compiler(gcc), build=subject.build / f"matrix/{version}")


def cases(subject: Subject) -> list[Case]:
    subjects = {version: for_version(subject, version) for version in VERSIONS}
    for each in subjects.values():
        each.file("odds.so")
    return [Case(f"GCC {version}", str(number),
                 partial(attempt, subjects[version], subject.file("odds"), number))
            for number in range(PROGRAMS) for version in [VERSIONS[number % len(VERSIONS)]]]
