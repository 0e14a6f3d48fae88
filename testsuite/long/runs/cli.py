"""Run one of the long checks that docs/robustness.md describes.

A run works from a copy of the plugin, and notes each finished case under
${ODDS_CACHE:-~/.cache/odds}/long. Started again with the same plugin, it skips those that passed.
"""

import argparse
import importlib
import os
import resource
from pathlib import Path

from driver.compiler import find_compiler
from driver.process import Failure, progress

from .cases import Journal, choose, judge_together, print_results, run_cases
from .subject import ROOT, Subject

RUNS = ("scaling", "gcc-tests", "verifier", "csmith", "corpus", "binutils", "sanitizers",
        "valgrind", "fuzz", "limits", "cost")
# For any one process, where a run sets no tighter cap.
HANG_SECONDS = 3600


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="testsuite/long/run", description=__doc__)
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--gcc", default="gcc")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--share", type=float, default=100, metavar="PERCENT",
                        help="of each group of cases; a larger share includes a smaller one")
    parser.add_argument("--seed", type=int, default=1, help="chooses the share")
    parser.add_argument("--only", default="*", metavar="GLOB", help="cases, as GROUP/NAME")
    parser.add_argument("--minutes", type=float, default=float("inf"),
                        help="start no case after this much processor time")
    parser.add_argument("--fresh", action="store_true", help="forget the cases that passed")
    parser.add_argument("--fault", action="store_true",
                        help="plant a fault, and pass only if the run notices it")
    return parser


def main() -> int:
    options = make_parser().parse_args()
    module = importlib.import_module("." + options.run.replace("-", "_"), __package__)
    os.environ["LC_ALL"] = "C"
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS))
    for name in "MAKEFLAGS", "MFLAGS", "MAKELEVEL":
        os.environ.pop(name, None)
    try:
        subject = Subject(find_compiler(options.gcc), options.build.resolve(), options.seed,
                          options.fault)
        every = module.cases(subject)
        journal = Journal(options.run, subject.key, options.fresh or options.fault)
        chosen = choose(every, options.seed, options.share, options.only)
        results = run_cases(chosen, journal, options.minutes, stop_at_failure=options.fault)
    except Failure as failure:
        progress(f"{options.run}: {failure}")
        print("0 passed, 1 failed")
        return 1
    except KeyboardInterrupt:
        return 130
    summarize = getattr(module, "summarize", None)
    if not options.fault:
        return print_results(every, results, summarize)
    results["overall"] = judge_together(results, summarize)
    noticed = [text for result in results.values() for text in result.failures]
    print(f"PASS: {options.run} noticed the fault: {noticed[0].splitlines()[0]}" if noticed
          else f"FAIL: {options.run} missed the fault")
    return 0 if noticed else 1
