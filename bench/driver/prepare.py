"""What every build of a program shares: its configured sources and its inputs."""

import os
import re
from pathlib import Path

from .cache import BENCH, CACHE, cached, digest
from .download import download
from .process import Failure, call, progress, shell
from .recipe import Recipe

# Debian's patches upset the time stamps, and make would regenerate what is already there.
NO_AUTOTOOLS = "ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=: MAKEINFO=:"


def package(recipe: Recipe) -> Path:
    return download(recipe.package or recipe.name, recipe.release)


def source_key(recipe: Recipe) -> str:
    return digest(package(recipe).name, recipe.configure)


def source_tree(recipe: Recipe) -> Path:
    def configure(folder: Path) -> None:
        progress(f"{recipe.name}: configuring")
        # apt has already held the archives against the signed index.
        call(["dpkg-source", "--no-check", "--no-copy", "-x", package(recipe), "src"], folder)
        shell(recipe.configure, folder / "src", CFLAGS="-O0 -g", MAKEFLAGS=NO_AUTOTOOLS)

    return cached(CACHE / "sources" / recipe.name, source_key(recipe), configure) / "src"


def linked_sources(executable: Path) -> list[Path]:
    """The source files that EXECUTABLE's debug information names."""
    units = call(["readelf", "--debug-dump=info", "--dwarf-depth=1", executable])
    pairs = re.findall(r"DW_AT_name .*: (.*)\n.*DW_AT_comp_dir .*: (.*)", units)
    return sorted({Path(folder, name).resolve() for name, folder in pairs})


def source_files(recipe: Recipe) -> list[Path]:
    tree = source_tree(recipe)
    files: list[Path] = []
    for pattern in recipe.sources.split():
        root = BENCH if pattern.startswith("harness/") else tree
        matches = (linked_sources(tree / pattern[1:]) if pattern[0] == "="
                   else sorted(root.glob(pattern.removeprefix("!"))))
        if not matches:
            raise Failure(f"{recipe.name}: no source file matches {pattern}")
        files = [f for f in files if f not in matches] + ([] if pattern[0] == "!" else matches)
    return files


def workload_files(script: str) -> list[Path]:
    return [BENCH / "workloads" / name for name in re.findall(r"\bwork/([\w.-]+)", script)]


def generator_key() -> str:
    return digest(*sorted(BENCH.glob("generate/*")))


def generator() -> Path:
    def build(folder: Path) -> None:
        call(["gcc", "-std=c11", "-O2", "-ffp-contract=off", *BENCH.glob("generate/*.c"), "-lm",
              "-o", folder / "generate"])

    return cached(CACHE / "generator", generator_key(), build) / "generate"


def link_shared_files(recipe: Recipe, folder: Path) -> None:
    """Relative names keep the cache's location out of the programs' output."""
    (folder / "src").symlink_to(source_tree(recipe))
    (folder / "work").symlink_to(BENCH / "workloads")


def inputs_key(recipe: Recipe) -> str:
    return digest(source_key(recipe), generator_key(), recipe.inputs,
                  *workload_files(recipe.inputs))


def inputs(recipe: Recipe) -> Path:
    def make(folder: Path) -> None:
        link_shared_files(recipe, folder)
        shell(recipe.inputs, folder, PATH=f"{generator().parent}:{os.environ['PATH']}")

    return cached(CACHE / "inputs" / recipe.name, inputs_key(recipe), make)
