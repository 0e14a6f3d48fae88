"""One program, compiled by one compiler with one set of flags."""

import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from .cache import BENCH, CACHE, cached, digest
from .compiler import LANGUAGES, Compiler, Flags, flags_key
from .prepare import source_files, source_key, source_tree
from .process import Failure, call, progress
from .recipe import WORKLOADS, Recipe
from .workload import run, workload_key

FEEDBACK = "-fprofile-use"


@dataclass(frozen=True)
class Build:
    recipe: Recipe
    compiler: Compiler
    flags: Flags
    jobs: int = 1
    # Flags that leave the code alone, and so stay out of the training build.
    probes: Flags = ()

    @cached_property
    def training(self) -> list[str]:
        """The workloads that -fprofile-use[=WORKLOAD,...] asks for."""
        names = [name for flag in self.flags if flag.split("=")[0] == FEEDBACK
                 for name in (flag.partition("=")[2] or "train").split(",")]
        if not set(names) <= set(WORKLOADS):
            raise Failure(f"{FEEDBACK}= takes {' or '.join(WORKLOADS)}, or both with a comma")
        return names

    @cached_property
    def units(self) -> dict[str, Path]:
        """Each source file, under a name that is unique in the program."""
        tree = source_tree(self.recipe)
        return {"-".join(path.relative_to(tree if tree in path.parents else BENCH)
                         .with_suffix("").parts): path for path in source_files(self.recipe)}

    @cached_property
    def key(self) -> str:
        recipe = self.recipe
        harness = [path for path in self.units.values() if BENCH / "harness" in path.parents]
        headers = sorted(BENCH.glob("harness/*.h")) if harness else []
        # A profile fits only the paths that it was made from, and another checkout has others.
        paths = [str(path) for path in harness]
        return digest(source_key(recipe), recipe.sources, recipe.cflags, recipe.libs, *paths,
                      *harness, *headers, self.compiler, flags_key(self.flags + self.probes),
                      [workload_key(recipe, workload) for workload in self.training])

    def flags_with_feedback(self, feedback: str) -> Flags:
        return tuple(feedback if flag.split("=")[0] == FEEDBACK else flag for flag in self.flags)

    def gcc_flags(self) -> list[str]:
        return [flag.replace("{program}", self.recipe.name)
                for flag in self.flags_with_feedback(FEEDBACK) + self.probes]

    def profile(self) -> Path:
        """The folder of .gcda files that the training workloads leave."""
        trainee = replace(self, flags=self.flags_with_feedback("-fprofile-generate"), probes=())

        def train(folder: Path) -> None:
            for workload in self.training:
                run(self.recipe, trainee.executable(), workload,
                    ["env", f"GCOV_PREFIX={folder}", "GCOV_PREFIX_STRIP=999"])

        key = digest(trainee.key, [workload_key(self.recipe, name) for name in self.training])
        return cached(CACHE / "profiles" / self.recipe.name / key, key, train)

    def compile(self, folder: Path, names: list[str], extra: Flags = ()) -> None:
        """Leave an object for each unit of NAMES in FOLDER, and a .log if GCC said anything."""
        tree = source_tree(self.recipe)
        cflags = [f"-I{tree / flag[2:]}" if flag.startswith("-I") else flag
                  for flag in shlex.split(self.recipe.cflags)]
        if self.training:
            for counts in self.profile().glob("*.gcda"):
                shutil.copy(counts, folder)

        def compile_unit(name: str) -> None:
            source = self.units[name]
            # The object's name is relative because GCC hashes it to match static functions
            # with their counts.
            call([self.compiler.driver(source.suffix), LANGUAGES[source.suffix][1], *cflags,
                  *self.gcc_flags(), *extra, "-c", source, "-o", f"{name}.o"],
                 folder, log=folder / f"{name}.log")

        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(compile_unit, names))

    def compile_and_link(self, folder: Path, extra: Flags = ()) -> None:
        progress(f"{self.recipe.name}: compiling with {shlex.join(self.flags)}")
        self.compile(folder, list(self.units), extra)
        objects = [f"{name}.o" for name in self.units]
        call([self.compiler.linker(list(self.units.values())), *self.gcc_flags(), *extra,
              *objects, *self.recipe.libs.split(), "-lm", "-o", "program"],
             folder, log=folder / "link.log")
        for name in objects:
            (folder / name).unlink()

    @property
    def folder(self) -> Path:
        return CACHE / "builds" / self.recipe.name / self.key

    def executable(self, dumps: Flags = ()) -> Path:
        """DUMPS are written only if the program has yet to be built."""
        cached(self.folder, self.key, lambda folder: self.compile_and_link(folder, dumps))
        return self.folder / "program"
