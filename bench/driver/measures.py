"""The figures that can be taken from one build. Each is cached with what it depends on."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from .build import Build
from .cache import CACHE, cached, digest
from .check import check
from .process import Failure, call, progress
from .workload import run, workload_key

Figures = dict[str, float]

SCORED = "ref"
# Figure: the dump that shows the profile at that point.
STAGES = {"gimple": "tree-optimized", "ira": "rtl-asmcons", "bbro": "rtl-rtl_dce",
          "final": "rtl-alignments"}
# Not -slim, which leaves out the counts of edges.
DUMP_FLAGS = tuple(f"-fdump-{dump}-blocks-details" for dump in STAGES.values())
# Large enough to outweigh the compiler's start, small enough for Cachegrind.
SAMPLE_BYTES = range(8_000, 30_000)
INCLUDES_SOURCE = re.compile(rb'^# *include "[^"]*\.c"', re.M)


def cached_figures(folder: Path, key: str, take: Callable[[Path], Figures]) -> Figures:
    cached(folder, key, lambda _: (folder / "figures.json").write_text(json.dumps(take(folder))))
    return dict(json.loads((folder / "figures.json").read_text()))


def event_totals(valgrind_output: Path, *events: str) -> int:
    """The sum of EVENTS over all parts of a Callgrind or Cachegrind file."""
    text = valgrind_output.read_text(errors="replace")
    names = re.findall(r"^events: (.*)", text, re.M)[0].split()
    return sum(int(count) for line in re.findall(r"^summary: (.*)", text, re.M)
               for name, count in zip(names, line.split()) if name in events)


def trace_file(build: Build) -> Path:
    def record(folder: Path) -> None:
        progress(f"{build.recipe.name}: tracing")
        callgrind = ["valgrind", "--tool=callgrind", "--collect-jumps=yes", "--dump-instr=yes",
                     "--branch-sim=yes", f"--log-file={folder}/valgrind.log",
                     f"--callgrind-out-file={folder}/part.%p"]
        run(build.recipe, build.executable(), SCORED, callgrind)
        # The format allows several parts in a file; each command of the workload gives one.
        with open(folder / "callgrind.out", "wb") as whole:
            for part in sorted(folder.glob("part.*")):
                whole.write(part.read_bytes())
                part.unlink()

    key = workload_key(build.recipe, SCORED)
    return cached(build.folder / "trace", key, record) / "callgrind.out"


def traced(build: Build, odds: Path) -> Figures:
    trace = trace_file(build)

    def score(_: Path) -> Figures:
        scores = json.loads(call([odds, "score", "--trace", trace, build.executable(), "--json"]))
        figures = {name: scores[name]
                   for name in ("hit", "perfect", "direction", "error", "overlap", "taken")
                   if scores[name] is not None}
        return figures | {"instructions": event_totals(trace, "Ir"),
                          "mispredictions": event_totals(trace, "Bcm", "Bim")}

    return cached_figures(trace.parent / "score", digest(odds), score)


def unbalanced(build: Build, counter: Path) -> Figures:
    def dumps(folder: Path, stage: str) -> list[Path]:
        return sorted(folder.glob(f"*[0-9][tr].{STAGES[stage].split('-')[1]}"))

    def count(folder: Path) -> Figures:
        home = build.folder
        if not all(dumps(home, stage) for stage in STAGES):
            build.compile_and_link(home := folder, DUMP_FLAGS)
            (folder / "program").unlink()
        figures = {}
        for stage in STAGES:
            files = dumps(home, stage)
            if not files:
                continue
            blocks, faulty = map(int, call([counter, *files]).split())
            if blocks == 0:
                raise Failure(f"{counter} found no blocks in {files[0]} and the like")
            figures[stage] = faulty / blocks
            for file in files:
                file.unlink()
        return figures

    return cached_figures(build.folder / "unbalanced", digest(counter, DUMP_FLAGS), count)


def text_size(build: Build) -> Figures:
    sections = call(["size", "-A", build.executable()])
    return {"text": sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.M)))}


def cost_sample(build: Build) -> str:
    """The unit on which the cost of compiling is measured, or nothing."""
    sizes = [(path.stat().st_size, name) for name, path in build.units.items()
             if CACHE in path.parents and path.stat().st_size in SAMPLE_BYTES
             and not INCLUDES_SOURCE.search(path.read_bytes())]
    return max(sizes)[1] if sizes else ""


def compile_cost(build: Build) -> Figures:
    """Instructions that the compiler proper spends on the program's sample file, if it has one."""
    if not (sample := cost_sample(build)):
        return {}

    def count(folder: Path) -> Figures:
        progress(f"{build.recipe.name}: counting the compiler's instructions on {sample}")
        # With -S the wrapper sees the compiler proper and not the assembler.
        build.compile(folder, [sample], ("-S", "-wrapper", "valgrind,-q,--tool=cachegrind,"
                                         "--cache-sim=no,--cachegrind-out-file=counts"))
        return {"compile": event_totals(folder / "counts", "Ir")}

    return cached_figures(CACHE / "costs" / build.recipe.name / build.key, sample, count)


def check_output(build: Build) -> None:
    recipe = build.recipe
    cached(build.folder / "checked", workload_key(recipe, SCORED),
           lambda _: check(recipe, SCORED, run(recipe, build.executable(), SCORED), build.jobs))
