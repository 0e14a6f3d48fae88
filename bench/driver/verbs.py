"""What each verb of the command line does. Each returns the exit status."""

import argparse
import json
import shlex
import shutil
import uuid
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .build import FEEDBACK, Build
from .cache import CACHE, cached
from .check import check
from .compare import BASELINE, CONFIGURATIONS, Comparison
from .compiler import find_compiler, parse_flags
from .portable import CASES, render_shares
from .prepare import inputs
from .process import Failure, progress
from .recipe import WORKLOADS, Recipe
from .tables import Results, render
from .variants import Builder, Toolchain
from .workload import run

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


def make_builder(options: Options) -> Builder:
    def toolchain(prefix: str) -> Toolchain:
        gcc, tools, observer, recorder = (vars(options).get(prefix + name)
                                          for name in ("gcc", "build", "observer", "recorder"))
        if not tools:
            raise Failure("--other-gcc needs --other-build")
        plugins = ((plugin or tools / "odds.so").resolve() for plugin in (observer, recorder))
        return Toolchain(find_compiler(str(gcc)), tools.resolve(), *plugins)

    return Builder(toolchain(""), toolchain("other_") if options.other_gcc else None,
                   tuple(shlex.split(options.record_flags)), options.jobs)


def list_programs(options: Options, recipes: list[Recipe]) -> int:
    for recipe in recipes:
        print(f"{recipe.name:16}{'test' if recipe.test else 'training'}")
    return 0


def fetch(options: Options, recipes: list[Recipe]) -> int:
    return each(recipes, inputs)


def build(options: Options, recipes: list[Recipe]) -> int:
    builder = make_builder(options)
    flags = parse_flags(options.flags, options.build / "odds.so")

    def build_one(recipe: Recipe) -> None:
        link = tagged(options, recipe)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        wanted = builder.build(recipe, flags)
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
    flags = (*parse_flags(options.flags, plugin), f"{FEEDBACK}={','.join(WORKLOADS)}")

    def record_one(recipe: Recipe) -> None:
        report = options.output.resolve() / recipe.name
        report.mkdir(parents=True, exist_ok=True)
        probes = (*parse_flags(f"odds {options.plugin_flags}", plugin),
                  f"-fplugin-arg-odds-report={report}")
        wanted = Build(recipe, compiler, flags, options.jobs, probes)
        # Always the same folder, so that a unit's new report replaces its old one.
        cached(CACHE / "recordings" / recipe.name, uuid.uuid4().hex, wanted.compile_and_link)

    return each(recipes, record_one)


def compare(options: Options, builder: Builder, configurations: dict[str, str],
            recipes: list[Recipe]) -> tuple[Results, int]:
    plugin = builder.toolchain.tools / "odds.so"
    flags = {name: parse_flags(text, plugin) for name, text in configurations.items()}
    comparison = Comparison(builder, flags, options.measures, options.rounds)
    comparison.require_tools()
    results: Results = {}
    status = each(recipes, lambda recipe: results.update({recipe.name: comparison.measure(recipe)}))
    return results, status


def save_figures(options: Options, figures: object) -> None:
    if options.json:
        options.json.write_text(json.dumps(figures, indent=1) + "\n")


def measure(options: Options, recipes: list[Recipe]) -> int:
    known = CONFIGURATIONS | dict(options.config)
    names = [BASELINE, *options.only, *dict(options.config)] if options.only else list(known)
    results, status = compare(options, make_builder(options),
                              {name: known[name] for name in names}, recipes)
    if results:
        print(render(results, per_program=not options.summary), end="")
    save_figures(options, results)
    return status


def portable(options: Options, recipes: list[Recipe]) -> int:
    builder = make_builder(options)
    this, other = builder.toolchain, builder.other
    cases: dict[str, Results] = {}
    status = 0
    for case in (CASES[name] for name in options.cases):
        if case.trained == "gcc" and not other:
            progress("no --other-gcc: leaving out a case across versions")
            continue
        title = case.title.format(this=this.compiler.major, other=(other or this).compiler.major)
        swapped = replace(builder, toolchain=other or this, other=this)
        cases[title], failed = compare(
            options, swapped if case.swaps_compilers else builder,
            case.configurations(options.only, options.seed),
            [recipe for recipe in recipes if recipe.other_release or case.trained != "release"])
        status |= failed
    print(render_shares(cases, per_program=not options.summary), end="")
    save_figures(options, cases)
    return status


def clean(options: Options, recipes: list[Recipe]) -> int:
    for recipe in recipes:
        for kind in "builds", "profiles", "recordings", "costs", "portable", "edited":
            for name in recipe.name, f"{recipe.name}-other":
                shutil.rmtree(CACHE / kind / name, ignore_errors=True)
    return 0
