"""What the plugin adds to a compilation, against the targets, and what each verb takes."""

import shutil
import statistics
from functools import partial
from pathlib import Path

from driver.build import Build
from driver.compiler import Flags
from driver.measures import compile_cost, cost_sample
from driver.recipe import Recipe, select

from . import capped
from .cases import Case, Result, Results, print_table
from .samples import make_samples
from .subject import Subject

REPORTING = {"verify": ("verify",), "report": ("report=odds-reports",)}
OTHER_KEYS = ("predict=classic", "predict=off", "repair=off", "observe", "warn=hints,cold", "map",
              "dump", "costs", "expectify=1")
# The other keys are measured on these alone.
FEW = ["zlib", "box2d", "minpack"]
START_ROUNDS, MEMORY_ROUNDS = 301, 3
VERBS = (("report", "many"), ("report", "many", "--html", "site"), ("score", "many"),
         ("explain", "many", "rates.c:12"), ("profile", "many", "-o", "out"),
         ("fit", "many", "-o", "out"))


def peak_bytes(build: Build, sample: str, folder: Path) -> float:
    def once() -> int:
        build.compile(folder, [sample], ("-S", "-wrapper", "/usr/bin/time,-f%M,-opeak"))
        return int((folder / "peak").read_text())

    return statistics.median(once() for _ in range(MEMORY_ROUNDS))


def measure_file(subject: Subject, ways: dict[str, Flags], recipe: Recipe, folder: Path,
                 result: Result) -> None:
    alone = Build(recipe, subject.compiler, ("-O2",))
    if not (sample := cost_sample(alone)):
        return
    builds = {way: Build(recipe, subject.compiler, ("-O2", *flags)) for way, flags in ways.items()}
    result.figures = {way: compile_cost(build)["compile"] / compile_cost(alone)["compile"]
                      for way, build in builds.items()}
    if "defaults" in builds:
        result.figures["memory"] = (peak_bytes(builds["defaults"], sample, folder)
                                    / peak_bytes(alone, sample, folder))


def measure_start(subject: Subject, folder: Path, result: Result) -> None:
    (folder / "empty.c").touch()
    proper = capped.succeed([subject.compiler.gcc, "-print-prog-name=cc1"], folder).output.strip()
    empty = (f"-fplugin={subject.file('plugins/sabotage.so')}", "-fplugin-arg-sabotage-none")

    def seconds(flags: Flags) -> float:
        return capped.succeed([proper, "-quiet", "-O2", "empty.c", *flags], folder).seconds

    ours = subject.flags(fault="none")
    result.figures["milliseconds"] = 1000 * statistics.median(
        seconds(ours) - seconds(empty) for _ in range(START_ROUNDS))


def measure_verbs(subject: Subject, programs: int, folder: Path, result: Result) -> None:
    make_samples(subject, folder)
    for number in range(programs):
        shutil.copytree(folder / "reports", folder / f"many/{number}")
    for words in VERBS:
        name = " ".join(word for word in words if word == words[0] or word.startswith("--"))
        result.figures[name] = capped.succeed([subject.file("odds"), *words], folder).seconds


def cases(subject: Subject) -> list[Case]:
    defaults = {"defaults": subject.flags(fault="waste")}
    reporting = {way: subject.flags(*keys, fault="waste") for way, keys in REPORTING.items()}
    reporting["-fprofile-report"] = ("-fprofile-report",)
    others = {key: subject.flags(key, fault="waste") for key in OTHER_KEYS}
    return [*(Case(group, recipe.name, partial(measure_file, subject, ways, recipe))
              for group, ways in (("defaults", defaults), ("reporting", reporting))
              for recipe in select([], "all")),
            *(Case("keys", recipe.name, partial(measure_file, subject, others, recipe))
              for recipe in select(FEW, None)),
            Case("start", "empty", partial(measure_start, subject)),
            *(Case("verbs", f"{count} reports", partial(measure_verbs, subject, count))
              for count in (10, 1000))]


def percent_more(results: Results, way: str) -> dict[str, float]:
    return {title.split("/")[1]: 100 * (result.figures[way] - 1)
            for title, result in results.items()
            if way in result.figures and not title.startswith("verbs/")}


def typical_percent(results: Results, way: str) -> float:
    """The larger of mean and median, since a few files on which GCC has much less to do pull the
    mean down."""
    ratios = [1 + more / 100 for more in percent_more(results, way).values()]
    return 100 * (max(statistics.geometric_mean(ratios), statistics.median(ratios)) - 1)


def targets(results: Results) -> list[tuple[str, float, float]]:
    """Each figure, with its value and the most that it may be."""
    rows = []
    usual = partial(typical_percent, results)
    if files := percent_more(results, "defaults"):
        worst = max(files, key=lambda name: files[name])
        rows += [(f"Default mode, % more, {len(files)} files", usual("defaults"), 2.0),
                 (f"The worst file, of {worst}", files[worst], 5.0),
                 ("Peak memory, % more", usual("memory"), 2.0)]
    if files := percent_more(results, "verify"):
        rows += [(f"`verify`, % more, {len(files)} files", usual("verify"), 4.0),
                 ("`verify`, % of what `-fprofile-report` adds",
                  100 * usual("verify") / usual("-fprofile-report"), 20.0),
                 ("`report=DIR`, % more", usual("report"), 6.0)]
    if start := results.get("start/empty", Result()).figures:
        rows.append(("Start-up, ms more than an empty plugin", start["milliseconds"], 1.0))
    return rows


def summarize(results: Results, overall: Result) -> None:
    rows = targets(results)
    for name, value, most in rows:
        overall.check(value <= most, f"{name}: {value:.2f} is over {most:g}")
    print_table(["Figure", "Measured", "Target"],
                *([name, f"{value:.2f}", f"{most:g}"] for name, value, most in rows),
                *([f"`{key}`, % more", f"{typical_percent(results, key):.2f}", ""]
                  for key in OTHER_KEYS if percent_more(results, key)),
                *([f"`odds {verb}`, CPU-seconds on {title[6:]}", f"{seconds:.2f}", ""]
                  for title, result in sorted(results.items()) if title.startswith("verbs/")
                  for verb, seconds in result.figures.items()))
