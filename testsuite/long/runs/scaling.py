"""The plugin's own work and memory must grow in step with a function's size."""

import os
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from driver.process import call

from . import capped, shapes
from .cases import Case, Result, Results, print_table
from .subject import MODES, Subject

SIZES = [int(size) for size in os.environ.get("BLOCKS", "1000 10000 100000").split()]
MOST_GROWTH = 12
# GCC's own work is far from linear on these functions, and these passes are the worst.
OPTIONS = ("-O2", "-fno-tree-pre", "-fno-code-hoisting", "-fno-gcse", "-fno-move-loop-invariants",
           "-fno-schedule-insns2", "-fno-tree-fre", "-fno-crossjumping", "-fno-dse")
# GCC's own time is quadratic on these, and beyond this size takes over ten minutes.
LARGEST = {shapes.twin_switches: 10_000}
SECONDS, MEGABYTES = 1800, 6000


def steps_by_file(folder: Path) -> Counter[str]:
    """-fprofile-arcs counts at least one edge of every cycle."""
    steps: Counter[str] = Counter()
    dump = call(["gcov-dump", "-l", *folder.rglob("*.gcda")])
    for name, counts in re.findall(r"^.*/obj/(\S+)\.gcda:\s+\d+: ([\d ]+)$", dump, re.M):
        steps[name] += sum(map(int, counts.split()))
    return steps


def measure(subject: Subject, shape: Callable[[int], shapes.Lines], blocks: int, mode: str,
            folder: Path, result: Result) -> None:
    (folder / "subject.c").write_text(shapes.source(shape, blocks))
    ending = capped.succeed(
        [subject.compiler.gcc, *OPTIONS, "-w", "-S", "subject.c",
         *subject.flags(*MODES[mode], fault="none", plugin="metered/meter/odds.so")],
        folder, SECONDS, MEGABYTES,
        {"GCOV_PREFIX": str(folder / "counts"),
         **({"ODDS_METER_FAULT": "1"} if subject.has_fault else {})})
    seconds, held = re.findall(r"^meter: (\S+) seconds, (\d+) bytes", ending.output, re.M)[0]
    steps = steps_by_file(folder)
    result.figures = {"steps": steps.total(), "bytes": int(held), "seconds": float(seconds),
                      "share": float(seconds) / ending.seconds}
    result.figures |= {f"in {name}": count for name, count in steps.items()}
    result.check(steps.total() > blocks, "the meter counted no steps")


def cases(subject: Subject) -> list[Case]:
    return [Case(str(blocks), f"{shape.__name__}, {mode}",
                 partial(measure, subject, shape, blocks, mode))
            for blocks in SIZES for shape in shapes.SHAPES for mode in MODES
            if blocks <= LARGEST.get(shape, blocks)]


def summarize(results: Results, overall: Result) -> None:
    rows = []
    for name in (f"{shape.__name__}, {mode}" for shape in shapes.SHAPES for mode in MODES):
        for small, large in zip(SIZES, SIZES[1:]):
            before, after = (results.get(f"{size}/{name}", Result()).figures
                             for size in (small, large))
            if not before or not after:
                continue
            growth = {what: after[what] / before[what] for what in ("steps", "bytes", "seconds")}
            files = {figure[3:]: after[figure] / max(before.get(figure, 0), 1) for figure in after
                     if figure.startswith("in ") and after[figure] > after["steps"] / 200}
            worst = max(files, key=lambda file: files[file])
            rows.append([name, f"{small:,} to {large:,}", *(f"{x:.1f}" for x in growth.values()),
                         f"{before['share']:.1%} to {after['share']:.1%}",
                         f"{worst} {files[worst]:.1f}"])
            for what in "steps", "bytes":
                overall.check(growth[what] <= MOST_GROWTH * large / small / 10,
                              f"{name}: {growth[what]:.1f} times the {what} at {large:,} blocks")
    print_table(["Shape", "Blocks", "Steps", "Memory", "Time", "Part of the compile's time",
                 "Fastest-growing file"], *rows)
