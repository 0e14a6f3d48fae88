"""The benchmark's programs, built in ways that a plugin could upset, and run."""

import filecmp
from functools import partial
from pathlib import Path

from driver.build import Build
from driver.check import check
from driver.process import Failure
from driver.recipe import Recipe, select
from driver.workload import run

from .cases import Case, Result
from .subject import EVERY_FEATURE, Subject

# Small ones in C, C++ and Fortran.
SAMPLE = ["zlib", "tinyscheme", "cjson", "tinyxml2", "snappy", "minpack"]
# These have small files with small headers.
COLLECTED = ["zlib", "libgsm", "libvorbis", "minpack", "box2d"]
# Units in which GCC 12's front end gives a goto another column or line under -g. Whether that
# reaches an instruction depends on the order of the blocks.
UNSTEADY_GOTOS = {"duktape": "src-duktape", "freetype": "src-autofit-autofit"}
# The programs' own faults are not the plugin's.
QUIET_SANITIZERS = ("env", "ASAN_OPTIONS=detect_leaks=0", "UBSAN_OPTIONS=log_path=/dev/null")
COLLECT_OFTEN = ("--param=ggc-min-expand=0", "--param=ggc-min-heapsize=0")


def runs_right(subject: Subject, flags: str, keys: tuple[str, ...], recipe: Recipe, _: Path,
               result: Result) -> None:
    fault = "debug" if "-fcompare-debug" in flags else "wrong"
    build = Build(recipe, subject.compiler, (*flags.split(), *subject.flags(*keys, fault=fault)))
    check(recipe, "train", run(recipe, build.executable(), "train", QUIET_SANITIZERS), 1)
    result.count("files", len(build.units))
    result.passed += 1


def debug_changes_nothing(subject: Subject, recipe: Recipe, folder: Path, result: Result) -> None:
    flags = "-O2 -g -fcompare-debug"
    if (unit := UNSTEADY_GOTOS.get(recipe.name)) and fails_alone(subject, recipe, unit, folder):
        result.notes.append(f"{recipe.name}: GCC alone fails -fcompare-debug on {unit} at -Os, "
                            "so the program is built with -gno-statement-frontiers")
        flags += " -gno-statement-frontiers"
    runs_right(subject, flags, EVERY_FEATURE, recipe, folder, result)


def fails_alone(subject: Subject, recipe: Recipe, unit: str, folder: Path) -> bool:
    try:
        Build(recipe, subject.compiler, ("-Os", "-g", "-fcompare-debug")).compile(folder, [unit])
    except Failure as failure:
        return "'-fcompare-debug' failure" in str(failure)
    return False


def observe_changes_nothing(subject: Subject, recipe: Recipe, _: Path, result: Result) -> None:
    keys = ("observe", *(key for key in EVERY_FEATURE if key != "map"))
    alone = Build(recipe, subject.compiler, ("-O2",))
    observed = Build(recipe, subject.compiler, ("-O2", *subject.flags(*keys, fault="wrong")))
    result.count("files", len(alone.units))
    result.check(filecmp.cmp(alone.executable(), observed.executable(), shallow=False),
                 f"{observed.executable()} differs from {alone.executable()}")


def survives_collection(subject: Subject, recipe: Recipe, folder: Path, result: Result) -> None:
    """A collection after every pass takes minutes on a large file, so the smallest stand in."""
    build = Build(recipe, subject.compiler, ("-O2", *subject.flags(*EVERY_FEATURE, fault="none")))
    sizes = {name: path.stat().st_size for name, path in build.units.items()}
    names = sorted((name for name in sizes if sizes[name] > 4000), key=lambda name: sizes[name])[:2]
    often = (*COLLECT_OFTEN, "-wrapper", "env,MALLOC_PERTURB_=165")
    for place, extra in ("seldom", ()), ("often", often):
        (folder / place).mkdir()
        build.compile(folder / place, names, extra)
    for name in names:
        result.count("files")
        result.check(filecmp.cmp(folder / f"seldom/{name}.o", folder / f"often/{name}.o", False),
                     f"{name}.o differs")


def cases(subject: Subject) -> list[Case]:
    def running(flags: str, keys: tuple[str, ...]) -> partial[None]:
        return partial(runs_right, subject, flags, keys)

    whole = {"compare-debug": partial(debug_changes_nothing, subject),
             "lto": running("-O2 -flto -fchecking", ()),
             "observe": partial(observe_changes_nothing, subject)}
    sampled = {"lto-every-feature": running("-O3 -flto -fchecking", EVERY_FEATURE),
               "sanitizers": running("-O2 -fchecking -fsanitize=address,undefined", EVERY_FEATURE),
               "openmp": running("-O2 -fchecking -fopenmp -ftree-parallelize-loops=2", ()),
               "non-call-exceptions": running("-O2 -fchecking -fexceptions -fnon-call-exceptions",
                                              EVERY_FEATURE)}
    collected = {"collection": partial(survives_collection, subject)}
    return [Case(group, recipe.name, partial(attempt, recipe))
            for groups, recipes in ((whole, select([], "all")), (sampled, select(SAMPLE, None)),
                                    (collected, select(COLLECTED, None)))
            for group, attempt in groups.items() for recipe in recipes]
