"""Inputs at and past each stated limit, under a cap on memory and time."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from driver.process import Command

from . import capped
from .cases import Case, Result, Results, print_table
from .samples import STORED, make_samples
from .subject import Subject

SECONDS, MEGABYTES = 10, 512
MIB = 1 << 20
RULES = "odds-rules 1\n"
TRACE = "positions: instr\nevents: Ir\n"

Writer = Callable[[Path], object]


@dataclass(frozen=True)
class Input:
    reader: str
    name: str
    write: Writer
    # What the complaint must say, or None if the input is to be accepted.
    complaint: str | None


def text(make: Callable[[], str]) -> Writer:
    return lambda path: path.write_text(make())


def sparse(size: int) -> Writer:
    def write(path: Path) -> None:
        path.touch()
        os.truncate(path, size)

    return write


def endless(path: Path) -> None:
    path.symlink_to("/dev/zero")


def added_rules(count: int) -> Writer:
    return text(lambda: RULES + "".join(f"add r{i} 60% ds when exits and constant == {i}\n"
                                        for i in range(count)))


def nested_rule(depth: int) -> Writer:
    return text(lambda: f"{RULES}add deep 60% when {'(' * depth}exits{')' * depth}\n")


def pattern_rule(pattern: str) -> Writer:
    return text(lambda: f'{RULES}add long 60% when calls matches "{pattern}"\n')


def report_with(make: Callable[[], str]) -> Writer:
    *lines, end = (STORED / "rates.c.odds.jsonl").read_text().splitlines()
    return text(lambda: "\n".join([*lines, make(), end, ""]))


INPUTS = (
    Input("rules", "16 MiB", text(lambda: RULES.ljust(16 * MIB, "\n")), None),
    Input("rules", "a byte more", text(lambda: RULES.ljust(16 * MIB + 1, "\n")), "limit of 16 MiB"),
    Input("rules", "endless", endless, "limit of 16 MiB"),
    Input("rules", "10,000 heuristics", added_rules(10_000), None),
    Input("rules", "10,001 heuristics", added_rules(10_001), "10,?000"),
    Input("rules", "nested 200 deep", nested_rule(200), None),
    Input("rules", "nested a million deep", nested_rule(10**6), "200"),
    Input("rules", "a million terms",
          text(lambda: f"{RULES}add wide 60% when {'exits or ' * 10**6}exits\n"), None),
    Input("rules", "a pattern of 1,000 bytes", pattern_rule("*a" * 500), None),
    Input("rules", "a pattern of 1,001 bytes", pattern_rule("a" * 1001), "1,?000"),
    Input("model", "64 MiB of zeroes", sparse(64 * MIB), "not a model"),
    Input("model", "a byte more", sparse(64 * MIB + 1), "limit of 64 MiB"),
    Input("model", "endless", endless, "limit of 64 MiB"),
    Input("report", "over 4 GiB", sparse(4096 * MIB + 1), "limit of 4096 MiB"),
    Input("report", "a line of 32 MiB", report_with(lambda: f'{{"x":"{"x" * 32 * MIB}"}}'), None),
    Input("report", "nested a million deep",
          report_with(lambda: '{"runs":1,"x":' + "[" * 10**6), "depth"),
    Input("baseline", "over 1 GiB", sparse(1024 * MIB + 1), "limit of 1024 MiB"),
    Input("baseline", "nested a million deep", text(lambda: "[" * 10**6), "depth"),
    Input("profile", "endless", endless, ""),
    Input("profile", "4 GiB of zeroes", sparse(4096 * MIB), ""),
    Input("profile", "a line over 64 KiB", text(lambda: "odds-profile 1" + " " * MIB), ""),
    Input("trace", "endless", endless, "not a line"),
    Input("trace", "a line over 16 MiB", text(lambda: "#" * 17 * MIB), "limit of 16 MiB"),
    Input("trace", "200,000 objects",
          text(lambda: TRACE + "".join(f"ob=({i}) /{i}\nob=(0)\n" for i in range(200_000))),
          "empty"),
)


def commands(subject: Subject, reader: str) -> list[Command]:
    odds = subject.file("odds")
    if reader == "trace":
        return [[odds, "score", "--trace", "input", "program"]]
    if reader == "baseline":
        return [[odds, "report", "reports", "--baseline", "input"]]
    if reader == "report":
        return [[odds, "score", "folder"]]
    return [[odds, "profile", "--check", "input"] if reader == "profile"
            else [odds, "score", "reports", f"--{reader}", "input"],
            [subject.compiler.gcc, "-O2", "-S", "rates.c",
             *subject.flags(f"{reader}=input", fault="none")]]


def attempt(subject: Subject, given: Input, folder: Path, result: Result) -> None:
    make_samples(subject, folder)
    (folder / "folder").mkdir()
    path = folder / ("folder/input.odds.jsonl" if given.reader == "report" else "input")
    given.write(path)
    for command in commands(subject, given.reader):
        # The planted fault is a reader that needs more memory than it may have.
        ending = capped.run(command, folder, SECONDS, 8 if subject.has_fault else MEGABYTES)
        is_right = (ending.status == 1 and re.search(f"input.*({given.complaint})", ending.output)
                    if given.complaint is not None else ending.status == 0)
        result.check(is_right, f"{Path(command[0]).name}: {ending.describe()}")
        result.figures["seconds"] = max(result.figures.get("seconds", 0), ending.seconds)
    path.unlink()


def cases(subject: Subject) -> list[Case]:
    return [Case(given.reader, given.name, partial(attempt, subject, given)) for given in INPUTS]


def summarize(results: Results, _: Result) -> None:
    print_table(["Input", "CPU-seconds"],
                *([title, f"{result.figures['seconds']:.2f}"]
                  for title, result in sorted(results.items()) if result.figures))
