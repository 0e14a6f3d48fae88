"""One program, compiled by one compiler with one set of flags."""

import os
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
# Some programs hold __DATE__ and __TIME__.
SAME_TIME = {"SOURCE_DATE_EPOCH": "0"}


@dataclass(frozen=True)
class Build:
    recipe: Recipe
    compiler: Compiler
    flags: Flags
    jobs: int = 1
    # Flags that leave the code alone, and so stay out of the training build.
    probes: Flags = ()
    # A copy of the package to compile instead, with edited.c and edited.h at its top.
    edited: Path | None = None
    # Whether GCC sees the package as src/, wherever it is.
    relative: bool = False
    # Another build's profile, for -fprofile-use to read.
    counts: Path | None = None

    @cached_property
    def tree(self) -> Path:
        return self.edited or source_tree(self.recipe)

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
        files = source_files(self.recipe) + ([tree / "edited.c"] if self.edited else [])
        roots = [(path, (tree, self.tree) if tree in path.parents else (BENCH, BENCH))
                 for path in files]
        return {"-".join(path.relative_to(old).with_suffix("").parts): new / path.relative_to(old)
                for path, (old, new) in roots}

    @cached_property
    def key(self) -> str:
        recipe = self.recipe
        harness = [path for path in self.units.values() if BENCH / "harness" in path.parents]
        headers = sorted(BENCH.glob("harness/*.h")) if harness else []
        # A profile fits only the paths that it was made from, and another checkout has others.
        paths = [str(path) for path in harness]
        variant = [str(part) for part in (self.edited, self.relative, self.counts) if part]
        return digest(source_key(recipe), recipe.sources, recipe.cflags, recipe.libs, *paths,
                      *harness, *headers, self.compiler, flags_key(self.flags + self.probes),
                      [workload_key(recipe, workload) for workload in self.training], *variant)

    def flags_with_feedback(self, feedback: str) -> Flags:
        return tuple(feedback if flag.split("=")[0] == FEEDBACK else flag for flag in self.flags)

    def gcc_flags(self) -> list[str]:
        return [flag.replace("{program}", self.recipe.name)
                for flag in self.flags_with_feedback(FEEDBACK) + self.probes]

    @cached_property
    def trainee(self) -> "Build":
        return replace(self, flags=self.flags_with_feedback("-fprofile-generate"), probes=())

    def profile(self) -> Path:
        """The folder of .gcda files that the training workloads leave."""
        trainee = self.trainee

        def train(folder: Path) -> None:
            for workload in self.training:
                run(self.recipe, trainee.executable(), workload,
                    ["env", f"GCOV_PREFIX={folder}", "GCOV_PREFIX_STRIP=999"])

        key = digest(trainee.key, [workload_key(self.recipe, name) for name in self.training])
        return cached(CACHE / "profiles" / self.recipe.name / key, key, train)

    def compile(self, folder: Path, names: list[str], extra: Flags = ()) -> None:
        """Leave an object for each unit of NAMES in FOLDER, and a .log if GCC said anything."""
        tree = Path("src") if self.relative else self.tree
        if self.relative and not (folder / tree).exists():
            (folder / tree).symlink_to(self.tree)
        cflags = [f"-I{tree / flag[2:]}" if flag.startswith("-I") else flag
                  for flag in shlex.split(self.recipe.cflags)]
        if self.edited:
            cflags += ["-include", str(tree / "edited.h")]
        if self.training:
            for counts in (self.counts or self.profile()).glob("*.gcda"):
                shutil.copy(counts, folder)

        def compile_unit(name: str) -> None:
            source = self.units[name]
            if self.tree in source.parents:
                source = tree / source.relative_to(self.tree)
            # The object's name is relative because GCC hashes it to match static functions
            # with their counts.
            call([self.compiler.driver(source.suffix), LANGUAGES[source.suffix][1], *cflags,
                  *self.gcc_flags(), *extra, "-c", source, "-o", f"{name}.o"],
                 folder, os.environ | SAME_TIME, log=folder / f"{name}.log")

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
