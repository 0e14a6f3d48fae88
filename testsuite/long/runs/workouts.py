"""Compilations that between them reach most of the plugin, for the checkers of memory."""

import re
from collections.abc import Iterator
from pathlib import Path

from driver.process import Command

from .subject import EVERY_FEATURE, ROOT, Subject

SUFFIXES = {".c": ".c", ".cc": ".cc", ".f90": ".f"}


def sources(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted((ROOT / "testsuite").glob(pattern))
            if path.suffix in SUFFIXES]


def compilations(subject: Subject, source: Path, plugin: str) -> Iterator[Command]:
    """The second starts from GCC's own estimate, and plants hints."""
    flags = re.findall(r"-std=[\w+]+|-fopenmp|-fnon-call-exceptions", source.read_text())
    for level, keys in ("-O3", EVERY_FEATURE), ("-O2", ("predict=off", "expectify=1", "verify")):
        yield [subject.compiler.driver(SUFFIXES[source.suffix]), level, *flags, "-w", "-S", source,
               *subject.flags(*keys, fault="overrun", plugin=plugin)]
