"""One program under every configuration."""

import shutil
import statistics
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from . import measures
from .build import Build
from .compiler import Flags
from .measures import SCORED, Figures
from .process import Failure, progress
from .recipe import Recipe
from .variants import Builder
from .workload import run

BASELINE, CONTROL = "gcc", "control"
CONFIGURATIONS = {BASELINE: "-O2", "odds": "-O2 odds", "O3": "-O3", "feedback": "-O2 -fprofile-use"}
MEASURES = ("trace", "unbalanced", "size", "time", "compile")


def run_times(recipe: Recipe, executables: dict[str, Path], rounds: int) -> dict[str, float]:
    """Median processor seconds. CONTROL is a copy of BASELINE, so their ratio shows the noise."""
    progress(f"{recipe.name}: timing {rounds} rounds")
    with tempfile.TemporaryDirectory() as folder:
        entrants = executables | {CONTROL: Path(shutil.copy(executables[BASELINE], folder))}
        names = list(entrants)
        samples: dict[str, list[float]] = {name: [] for name in names}
        for _ in range(rounds):
            for name in names:
                samples[name].append(run(recipe, entrants[name], SCORED).seconds)
            names.append(names.pop(0))
    return {name: statistics.median(seconds) for name, seconds in samples.items()}


@dataclass(frozen=True)
class Comparison:
    builder: Builder
    configurations: dict[str, Flags]
    wanted: list[str]
    rounds: int

    @property
    def tools(self) -> Path:
        return self.builder.toolchain.tools

    @property
    def observer(self) -> Path:
        return self.builder.toolchain.observer

    def require_tools(self) -> None:
        needs = {"trace": [self.tools / "odds", self.observer],
                 "unbalanced": [self.tools / "unbalanced"]}
        for measure in self.wanted:
            for path in needs.get(measure, []):
                if not path.exists():
                    raise Failure(f"the measure '{measure}' needs {path}: run make bench-tools")

    def probes(self, flags: Flags) -> Flags:
        if "trace" not in self.wanted:
            return ()
        loads_plugin = any(flag.startswith("-fplugin=") for flag in flags)
        observe = (f"-fplugin={self.observer}", "-fplugin-arg-odds-observe")
        return (*(() if loads_plugin else observe), "-fplugin-arg-odds-map")

    def figures(self, build: Build) -> Figures:
        figures: Figures = {}
        build.executable(measures.DUMP_FLAGS if "unbalanced" in self.wanted else ())
        if "unbalanced" in self.wanted:
            figures |= measures.unbalanced(build, self.tools / "unbalanced")
        measures.check_output(build)
        if "trace" in self.wanted:
            figures |= measures.traced(build, self.tools / "odds")
        if "size" in self.wanted:
            figures |= measures.text_size(build)
        if "compile" in self.wanted:
            figures |= measures.compile_cost(replace(build, probes=()))
        return figures

    def measure(self, recipe: Recipe) -> dict[str, Figures]:
        builds = {name: self.builder.build(recipe, flags, self.probes(flags))
                  for name, flags in self.configurations.items()}
        results = {name: self.figures(build) for name, build in builds.items()}
        if "time" in self.wanted:
            executables = {name: build.executable() for name, build in builds.items()}
            for name, seconds in run_times(recipe, executables, self.rounds).items():
                results.setdefault(name, {})["time"] = seconds
        return results
