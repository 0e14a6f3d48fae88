"""Build real programs with any GCC and flags, check their output, and compare the results.

Everything is cached under ${ODDS_CACHE:-~/.cache/odds}/bench. A build is made again when the
compiler, the flags, or a plugin, rules, model or profile file that the flags name has changed.
"""

import argparse
import os
from collections.abc import Callable, Collection
from pathlib import Path

from . import verbs
from .cache import BENCH
from .compare import BASELINE, CONFIGURATIONS, CONTROL, MEASURES
from .portable import CASES, RIVALS
from .process import Failure, progress
from .recipe import SETS, Recipe, select

EPILOG = """\
FLAGS are GCC's, for compiling and linking alike, with these additions:
  odds                     load BUILD/odds.so
  odds:KEY[=VALUE]         load it, and pass -fplugin-arg-odds-KEY[=VALUE]
  -fprofile-use            first build with -fprofile-generate and run the train workload
  -fprofile-use=ref        the same with the ref workload; train,ref runs both
  portable[=WORKLOAD]      load it, with the portable profile of such a training run
  sampled[=PERIOD]         -fauto-profile, with one sample for PERIOD executions of train
  edited[=SEED]            compile a copy with seeded edits in a third of the hot functions
  trained=unedited         with -fprofile-use or portable: train on the source before the edits,
  trained=release          on the other release that the program's recipe names,
  trained=gcc              or with --other-gcc
  {program}                the program's name, as in odds:report=reports/{program}

examples:
  bench/run build --flags "-O2 odds:predict=classic" --tag classic lua5.4 zlib
  bench/run check --tag classic lua5.4 zlib
  bench/run record --set training --output reports
  bench/run measure --set training --measures trace,size --only odds \\
      --config "repair=-O2 odds:predict=off" --config "exact=-O2 odds -fprofile-use=ref"
  bench/run portable --cases fresh,edited,release lua5.4
"""


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def some_of(choices: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if not set(text.split(",")) <= set(choices):
            raise argparse.ArgumentTypeError(f"choose from {','.join(choices)}")
        return text.split(",")

    return parse


def configuration(text: str) -> tuple[str, str]:
    name, _, flags = text.partition("=")
    if not name or not flags or name == CONTROL:
        raise argparse.ArgumentTypeError(f"expected NAME=FLAGS, with any name but '{CONTROL}'")
    return name, flags


def add_measure_options(sub: argparse.ArgumentParser) -> None:
    standard = ", ".join(f"{name}='{flags}'" for name, flags in CONFIGURATIONS.items())
    sub.add_argument("--config", type=configuration, action="append", default=[],
                     metavar="NAME=FLAGS", help=f"add a configuration, or change one of {standard}")
    sub.add_argument("--only", type=some_of(CONFIGURATIONS), metavar="NAME,...",
                     help=f"which of those four to keep; {BASELINE}, the baseline, always stays")
    add_figure_options(sub, list(MEASURES))


def add_portable_options(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--cases", type=some_of(CASES), default=list(CASES), metavar="NAME,...",
                     help=f"default: {','.join(CASES)}")
    sub.add_argument("--only", type=some_of(RIVALS), default=["own", "portable"],
                     metavar="NAME,...", help="what to hold against fresh feedback: own (GCC's "
                     "feedback), portable, odds (the plugin alone); default: own,portable")
    sub.add_argument("--seed", type=positive, default=1, help="of the edits")
    sub.add_argument("--other-observer", type=Path, metavar="PLUGIN", help="for --other-gcc")
    add_figure_options(sub, ["trace"])


def add_recording_options(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--record-flags", default="-O2", metavar="FLAGS",
                     help="GCC's flags while recording a portable profile (default: -O2)")
    sub.add_argument("--recorder", type=Path, metavar="PLUGIN", help="the odds.so that records "
                     "it; a fixed copy keeps recordings cached while the plugin changes")
    sub.add_argument("--other-gcc", metavar="GCC", help="the compiler for trained=gcc")
    sub.add_argument("--other-build", type=Path, metavar="BUILD", help="its odds.so and odds")
    sub.add_argument("--other-recorder", type=Path, metavar="PLUGIN", help="its --recorder")


def add_figure_options(sub: argparse.ArgumentParser, measures: list[str]) -> None:
    sub.add_argument("--measures", type=some_of(MEASURES), default=measures,
                     metavar="NAME,...", help=f"default: {','.join(measures)}; trace gives "
                     "accuracy, instructions, taken jumps and mispredictions")
    sub.add_argument("--rounds", type=positive, default=31, help="timed runs of each build")
    sub.add_argument("--observer", type=Path, metavar="PLUGIN",
                     help="the odds.so that maps the builds which do not load it themselves; a "
                     "fixed copy keeps them cached while the plugin changes")
    sub.add_argument("--summary", action="store_true", help="leave out the tables by program")
    sub.add_argument("--json", type=Path, metavar="FILE", help="also write the raw figures")


def make_parser() -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__, epilog=EPILOG,
                                     formatter_class=layout)
    subparsers = parser.add_subparsers(required=True, metavar="VERB")

    def verb(name: str, action: Callable[[verbs.Options, list[Recipe]], int],
             summary: str) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(name, help=summary, description=summary)
        sub.set_defaults(action=action)
        sub.add_argument("programs", nargs="*", metavar="PROGRAM")
        sub.add_argument("--set", choices=SETS, help="a whole set of programs")
        return sub

    verb("list", verbs.list_programs, "name the programs and their sets")
    verb("fetch", verbs.fetch, "download and configure programs, and make their inputs")
    building = verb("build", verbs.build, "build programs and print their paths; GCC's "
                    "messages are in the .log files beside them")
    checking = verb("check", verbs.check_tagged, "run both workloads and compare the output "
                    "with that of plain gcc -O2")
    recording = verb("record", verbs.record, "write the plugin's reports, with the true counts "
                     "of both workloads, to OUTPUT/PROGRAM")
    measuring = verb("measure", verbs.measure, "compare configurations on the ref workload")
    porting = verb("portable", verbs.portable, "show how much of feedback's gain a portable "
                   "profile keeps: fresh, stale and across GCC versions")
    verb("clean", verbs.clean, "delete cached builds and results; keep sources and inputs")

    for sub in building, checking, recording, measuring, porting:
        sub.add_argument("-j", "--jobs", type=positive, default=os.cpu_count() or 1,
                         help="files to compile at once (default: one per core)")
    for sub in building, recording, measuring, porting:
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
    for sub in building, measuring, porting:
        add_recording_options(sub)
    add_measure_options(measuring)
    add_portable_options(porting)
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
