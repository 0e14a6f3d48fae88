"""From flags to a build, where words in the flags say what is compiled and what was trained."""

from dataclasses import dataclass, replace
from pathlib import Path

from . import afdo
from .build import FEEDBACK, Build
from .cache import BENCH, CACHE, cached, digest
from .compiler import PORTABLE, Compiler, Flags
from .edits import edited_tree
from .process import Failure, call, progress
from .recipe import Recipe
from .workload import run, workload_key

EDITED, TRAINED, SAMPLED = "edited", "trained", "sampled"
# What it takes for GCC to accept counts that no longer fit.
STALE_FLAGS = ("-Wno-error=coverage-mismatch", "-fprofile-correction")


@dataclass(frozen=True)
class Toolchain:
    compiler: Compiler
    tools: Path  # odds.so for this compiler, and odds
    observer: Path  # the odds.so that maps builds which do not load it
    recorder: Path  # the odds.so that records portable profiles


def portable_profile(trained: Build, toolchain: Toolchain) -> Path:
    recording = replace(trained, probes=(f"-fplugin={toolchain.recorder}",))
    odds = toolchain.tools / "odds"

    def record(folder: Path) -> None:
        progress(f"{trained.recipe.name}: recording")
        (folder / "reports").mkdir()
        recording.compile(folder, list(recording.units),
                          (f"-fplugin-arg-odds-report={folder / 'reports'}",))
        for file in folder.glob("*.o"):
            file.unlink()

    def convert(folder: Path) -> None:
        call([odds, "profile", home / "reports", "-o", folder / "program.odds"])

    home = cached(CACHE / "portable" / trained.recipe.name / recording.key, recording.key, record)
    return cached(home / "profile", digest(odds), convert) / "program.odds"


def sampled_profile(trained: Build, period: int) -> Path:
    def trace(folder: Path) -> None:
        run(trained.recipe, executable, "train",
            [*afdo.CALLGRIND, f"--callgrind-out-file={folder}/trace.%p"])

    def draw(folder: Path) -> None:
        (folder / "program.afdo").write_bytes(afdo.make_profile(
            sorted(home.glob("trace.*")), executable, trained.compiler.major, period))

    executable = trained.executable()
    home = cached(trained.folder / "samples", workload_key(trained.recipe, "train"), trace)
    key = digest(BENCH / "driver/afdo.py", period)
    return cached(home / key, key, draw) / "program.afdo"


def number(word: str, value: str) -> int:
    if not (value or "1").isdecimal() or int(value or "1") < 1:
        raise Failure(f"{word}= takes a positive number")
    return int(value or "1")


@dataclass(frozen=True)
class Builder:
    toolchain: Toolchain
    other: Toolchain | None
    record_flags: Flags
    jobs: int

    def training_side(self, build: Build, where: str | None) -> tuple[Build, Toolchain]:
        if where is None:
            return build, self.toolchain
        if where == "unedited":
            return replace(build, edited=None), self.toolchain
        if where == "release":
            recipe = build.recipe.in_other_release()
            return replace(build, edited=None, recipe=recipe, relative=True), self.toolchain
        if where == "gcc" and self.other:
            return replace(build, compiler=self.other.compiler), self.other
        raise Failure(f"{TRAINED}= takes unedited, release, or gcc with --other-gcc")

    def build(self, recipe: Recipe, flags: Flags, probes: Flags = ()) -> Build:
        words = {name: value for name, _, value in (flag.partition("=") for flag in flags)
                 if name in (PORTABLE, EDITED, TRAINED, SAMPLED)}
        flags = tuple(flag for flag in flags if flag.split("=")[0] not in words)
        build = Build(recipe, self.toolchain.compiler, flags, self.jobs, probes)
        if EDITED in words:
            seed = number(EDITED, words[EDITED])
            build = replace(build, edited=edited_tree(recipe, seed, self.jobs))
        trained, toolchain = self.training_side(replace(build, probes=()), words.get(TRAINED))
        if SAMPLED in words:
            file = sampled_profile(replace(trained, flags=self.record_flags + afdo.DEBUG_FLAGS),
                                   number(SAMPLED, words[SAMPLED]))
            return replace(build, flags=(*flags, *afdo.DEBUG_FLAGS, f"-fauto-profile={file}"))
        if PORTABLE in words:
            feedback = f"{FEEDBACK}={words[PORTABLE] or 'train'}"
            file = portable_profile(replace(trained, flags=(*self.record_flags, feedback)),
                                    toolchain)
            return replace(build, flags=(*flags, f"-fplugin-arg-odds-profile={file}"))
        if TRAINED not in words:
            return build
        if not build.training:
            raise Failure(f"{TRAINED}= needs {FEEDBACK} or {PORTABLE}")
        # GCC knows a static function by its file's name, so both sides must use the same one.
        relative = trained.tree != build.tree
        return replace(build, flags=flags + STALE_FLAGS, relative=relative,
                       counts=replace(trained, relative=relative).profile())
