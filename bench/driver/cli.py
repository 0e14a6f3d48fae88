"""Build real programs with any GCC and flags, check their output, and compare the results.

Everything is cached under ${ODDS_CACHE:-~/.cache/odds}/bench. A build is made again when the
compiler, the flags, or a plugin, rules or model file that the flags name has changed.
"""

import argparse
import os
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path

from .build import Build
from .cache import BENCH, CACHE, cached
from .check import check
from .compiler import find_compiler, parse_flags
from .prepare import inputs
from .process import Failure, progress
from .recipe import SETS, WORKLOADS, Recipe, select
from .workload import run

EPILOG = """\
FLAGS are GCC's, for compiling and linking alike, with these additions:
  odds                     load BUILD/odds.so
  odds:KEY[=VALUE]         load it, and pass -fplugin-arg-odds-KEY[=VALUE]
  -fprofile-use            first build with -fprofile-generate and run the train workload
  -fprofile-use=ref        the same with the ref workload; train,ref runs both
  {program}                the program's name, as in odds:report=reports/{program}

examples:
  bench/run build --flags "-O2 odds:predict=classic" --tag classic lua5.4 zlib
  bench/run check --tag classic lua5.4 zlib
  bench/run record --set training --output reports
"""

Options = argparse.Namespace


def each(recipes: list[Recipe], action: Callable[[Recipe], object]) -> int:
    """Carry on past a program that fails, so that a long run is not lost. Return the status."""
    failed = []
    for number, recipe in enumerate(recipes, 1):
        progress(f"[{number}/{len(recipes)}] {recipe.name}")
        try:
            action(recipe)
        except Failure as failure:
            progress(f"{recipe.name}: FAILED: {failure}")
            failed.append(recipe.name)
    if failed:
        progress(f"failed: {' '.join(failed)}")
    return 1 if failed else 0


def tagged(options: Options, recipe: Recipe) -> Path:
    return CACHE / "tags" / str(options.tag) / recipe.name


def list_programs(options: Options, recipes: list[Recipe]) -> int:
    for recipe in recipes:
        print(f"{recipe.name:16}{'test' if recipe.test else 'training'}")
    return 0


def fetch(options: Options, recipes: list[Recipe]) -> int:
    return each(recipes, inputs)


def build(options: Options, recipes: list[Recipe]) -> int:
    compiler = find_compiler(options.gcc)
    flags = parse_flags(options.flags, options.build / "odds.so")

    def build_one(recipe: Recipe) -> None:
        link = tagged(options, recipe)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        wanted = Build(recipe, compiler, flags, options.jobs)
        if options.force:
            shutil.rmtree(wanted.folder, ignore_errors=True)
        link.symlink_to(wanted.executable().parent)
        print(link / "program", flush=True)

    return each(recipes, build_one)


def check_tagged(options: Options, recipes: list[Recipe]) -> int:
    def check_one(recipe: Recipe) -> None:
        executable = tagged(options, recipe) / "program"
        if not executable.exists():
            raise Failure(f"not built with --tag {options.tag}")
        for workload in WORKLOADS:
            check(recipe, workload, run(recipe, executable, workload), options.jobs)
        print(f"{recipe.name}: ok", flush=True)

    return each(recipes, check_one)


def record(options: Options, recipes: list[Recipe]) -> int:
    compiler = find_compiler(options.gcc)
    plugin = options.build / "odds.so"
    flags = (*parse_flags(options.flags, plugin), f"-fprofile-use={','.join(WORKLOADS)}")

    def record_one(recipe: Recipe) -> None:
        report = options.output.resolve() / recipe.name
        report.mkdir(parents=True, exist_ok=True)
        probes = (*parse_flags(f"odds {options.plugin_flags}", plugin),
                  f"-fplugin-arg-odds-report={report}")
        wanted = Build(recipe, compiler, flags, options.jobs, probes)
        # Always the same folder, so that a unit's new report replaces its old one.
        cached(CACHE / "recordings" / recipe.name, uuid.uuid4().hex, wanted.compile_and_link)

    return each(recipes, record_one)


def clean(options: Options, recipes: list[Recipe]) -> int:
    for recipe in recipes:
        for kind in "builds", "profiles", "recordings", "costs":
            shutil.rmtree(CACHE / kind / recipe.name, ignore_errors=True)
    return 0


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__, epilog=EPILOG,
                                     formatter_class=layout)
    verbs = parser.add_subparsers(required=True, metavar="VERB")

    def verb(name: str, action: Callable[[Options, list[Recipe]], int],
             summary: str) -> argparse.ArgumentParser:
        sub = verbs.add_parser(name, help=summary, description=summary, formatter_class=layout)
        sub.set_defaults(action=action)
        sub.add_argument("programs", nargs="*", metavar="PROGRAM")
        sub.add_argument("--set", choices=SETS, help="a whole set of programs")
        return sub

    verb("list", list_programs, "name the programs and their sets")
    verb("fetch", fetch, "download and configure programs, and make their inputs")
    building = verb("build", build, "build programs and print their paths; GCC's messages are "
                    "in the .log files beside them")
    checking = verb("check", check_tagged, "run both workloads and compare the output with that "
                    "of plain gcc -O2")
    recording = verb("record", record, "write the plugin's reports, with the true counts of both "
                     "workloads, to OUTPUT/PROGRAM")
    verb("clean", clean, "delete cached builds and results; keep sources and inputs")

    for sub in building, checking, recording:
        sub.add_argument("-j", "--jobs", type=positive, default=os.cpu_count() or 1,
                         help="files to compile at once (default: one per core)")
    for sub in building, recording:
        sub.add_argument("--gcc", default="gcc", help="g++ and gfortran are found beside it")
        sub.add_argument("--build", type=Path, default=BENCH.parent / "build",
                         help="the folder with odds.so and odds (default: build)")
    for sub in building, recording:
        sub.add_argument("--flags", default="-O2", help="default: -O2; for a lone flag write "
                         "--flags=-O3")
    for sub in building, checking:
        sub.add_argument("--tag", default="default", help="the name of this set of builds")
    building.add_argument("--force", action="store_true", help="compile even if cached")
    recording.add_argument("-o", "--output", type=Path, required=True)
    recording.add_argument("--plugin-flags", default="", metavar="FLAGS",
                           help="for the recording compilation only, such as odds:observe")
    return parser


def main() -> int:
    options = make_parser().parse_args()
    try:
        return int(options.action(options, select(options.programs, options.set)))
    except Failure as failure:
        progress(f"bench/run: {failure}")
        return 1
    except KeyboardInterrupt:
        return 130
