"""Holding a build's output against that of plain gcc -O2."""

import json
from pathlib import Path

from .build import Build
from .cache import cached
from .compiler import find_compiler
from .process import Failure
from .recipe import Recipe
from .workload import Outcome, run, workload_key


def expected(recipe: Recipe, workload: str, jobs: int) -> Path:
    """A folder with the reference build's output, and its digests in .digests."""
    reference = Build(recipe, find_compiler("gcc"), ("-O2",), jobs)
    executable = reference.executable()

    def keep(folder: Path) -> None:
        outcome = run(recipe, executable, workload)
        for name, data in outcome.files.items():
            (folder / name).write_bytes(data)
        (folder / ".digests").write_text(json.dumps(outcome.digests()))

    return cached(reference.folder / f"output-{workload}", workload_key(recipe, workload), keep)


def check(recipe: Recipe, workload: str, outcome: Outcome, jobs: int) -> None:
    folder = expected(recipe, workload, jobs)
    wanted = json.loads((folder / ".digests").read_text())
    if differing := sorted({name for name, _ in wanted.items() ^ outcome.digests().items()}):
        raise Failure(f"{workload}: output differs from that of gcc -O2 in {', '.join(differing)}"
                      f" (expected: {folder})")
