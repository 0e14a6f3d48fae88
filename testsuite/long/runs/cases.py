"""Choosing a share of a run's cases, running them, and remembering the results."""

import json
import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from driver.cache import digest
from driver.process import Failure, progress

from .subject import CACHE


@dataclass
class Result:
    passed: int = 0
    failures: list[str] = field(default_factory=list)
    # Differences that are expected, and listed.
    notes: list[str] = field(default_factory=list)
    figures: dict[str, float] = field(default_factory=dict)
    seconds: float = 0

    def check(self, holds: object, failure: str) -> None:
        if holds:
            self.passed += 1
        else:
            self.failures.append(failure)

    def count(self, figure: str, amount: float = 1) -> None:
        self.figures[figure] = self.figures.get(figure, 0) + amount


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    # Gets an empty folder. A Failure that it raises fails the case.
    attempt: Callable[[Path, Result], None]

    @property
    def title(self) -> str:
        return f"{self.group}/{self.name}"


Results = dict[str, Result]
# Prints a run's own table, and checks what no single case can.
Summarize = Callable[[Results, Result], None]


class Journal:
    def __init__(self, run: str, key: str, fresh: bool) -> None:
        self.folder = CACHE / "journals" / run / key
        if fresh:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)

    def scratch(self, case: Case) -> Path:
        return self.folder / case.title.replace("/", "-").replace(" ", "_")

    def entry(self, case: Case) -> Path:
        return Path(f"{self.scratch(case)}.json")

    def recall(self, case: Case) -> Result | None:
        entry = self.entry(case)
        return Result(**json.loads(entry.read_text())) if entry.exists() else None

    def note(self, case: Case, result: Result) -> None:
        unfinished = self.entry(case).with_suffix(".new")
        unfinished.write_text(json.dumps(asdict(result)))
        unfinished.rename(self.entry(case))


def choose(cases: list[Case], seed: int, share: float, only: str) -> list[Case]:
    """The groups are interleaved, so a run that is cut short has a fair share of each."""
    groups = defaultdict(list)
    for case in sorted(cases, key=lambda case: digest(seed, case.title)):
        if fnmatch(case.title, only):
            groups[case.group].append(case)
    placed = [(100 * i / len(group), case) for group in groups.values()
              for i, case in enumerate(group)]
    return [case for place, case in sorted(placed, key=lambda pair: pair[0]) if place < share]


def processor_seconds() -> float:
    return sum(os.times()[:4])


def attempt(case: Case, folder: Path) -> Result:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    result, start = Result(), processor_seconds()
    try:
        case.attempt(folder, result)
    except Failure as failure:
        result.failures.append(str(failure))
    result.seconds = processor_seconds() - start
    if result.failures:
        progress(f"{case.title}: failed; see {folder}")
    else:
        shutil.rmtree(folder)
    return result


def run_cases(cases: list[Case], journal: Journal, minutes: float,
              stop_at_failure: bool) -> Results:
    results = {}
    for number, case in enumerate(cases, 1):
        result = journal.recall(case)
        if (not result or result.failures) and processor_seconds() < 60 * minutes:
            progress(f"[{number}/{len(cases)}] {case.title}")
            result = attempt(case, journal.scratch(case))
            journal.note(case, result)
        if result:
            results[case.title] = result
            if result.failures and stop_at_failure:
                break
    return results


def print_table(*rows: list[str]) -> None:
    for row in rows[0], ["---"] * len(rows[0]), *rows[1:]:
        print("|", " | ".join(row), "|")


def print_groups(cases: list[Case], results: Results, with_figures: bool) -> None:
    rows = []
    for group, size in Counter(case.group for case in cases).items():
        done = [results[case.title] for case in cases
                if case.group == group and case.title in results]
        total = Result()
        for result in done:
            for figure, amount in result.figures.items():
                total.count(figure, amount)
        figures = ", ".join(f"{name} {amount:,.0f}" for name, amount in total.figures.items())
        if done:
            rows.append([group, f"{len(done)} of {size}",
                         f"{sum(result.seconds for result in done) / 60:.1f}",
                         *([figures] if with_figures else [])])
    print_table(["Group", "Cases", "CPU-minutes", *(["Figures"] if with_figures else [])], *rows)


def judge_together(results: Results, summarize: Summarize | None) -> Result:
    overall = Result()
    if summarize and results:
        print()
        summarize(results, overall)
    return overall


def print_results(cases: list[Case], results: Results, summarize: Summarize | None) -> int:
    print_groups(cases, results, with_figures=not summarize)
    everything = results | {"overall": judge_together(results, summarize)}
    for note in sorted({note for result in everything.values() for note in result.notes}):
        print(f"NOTE: {note}")
    failures = [f"FAIL: {title}: {text}" for title, result in everything.items()
                for text in result.failures]
    passed = sum(result.passed for result in everything.values())
    print(*failures, f"{passed} passed, {len(failures)} failed", sep="\n")
    return 1 if failures or not passed else 0
