"""A copy of a program's source in which a third of the hot functions have been edited."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .build import Build
from .cache import BENCH, CACHE, cached, digest
from .compiler import find_compiler
from .edit_kinds import KINDS, Change, Editor
from .heat import Function, hot_functions
from .prepare import source_tree
from .process import Failure, progress
from .recipe import Recipe
from .tokens import Tokens
from .workload import workload_key

KINDS_PER_FUNCTION = 3
LINES_PER_FURTHER_EDIT = 40
SUPPORT = [BENCH / "edited" / name for name in ("edited.c", "edited.h")]
METHOD = [BENCH / "driver" / f"{name}.py" for name in ("edits", "edit_kinds", "heat", "tokens")]


@dataclass(frozen=True)
class Edit:
    function: Function
    order: tuple[int, int]  # the kind, and the place among those of the kind
    change: Change


def overwrite(file: Path, text: bytes) -> None:
    file.unlink()  # it may still be a link to the original
    file.write_bytes(text)


def hot_by_physical_lines(build: Build) -> list[Function]:
    """Takes #line directives out for the while, since they name files that are not there."""
    texts = {file: file.read_bytes() for file in build.units.values() if build.tree in file.parents}
    for file, text in texts.items():
        overwrite(file, re.sub(rb"(?m)^# *line .*", b"", text))
    hot = hot_functions(build)
    for file, text in texts.items():
        overwrite(file, text)
    return hot


def draw_edits(editor: Editor) -> list[Edit]:
    """Some of different kinds, and more of any kind for a long function."""
    random = editor.random
    pools = [[Edit(editor.function, (rank, place), change)
              for place, change in enumerate(kind(editor))] for rank, kind in enumerate(KINDS)]
    pools = [pool for pool in pools if pool]
    drawn = random.sample(pools, KINDS_PER_FUNCTION) + random.choices(
        pools, k=len(editor.function.runs) // LINES_PER_FURTHER_EDIT)
    return [pool.pop(random.randrange(len(pool))) for pool in drawn if pool]


def complaints(build: Build, units: list[str]) -> float:
    """How many warnings the units draw; infinity if they do not compile."""
    def count(folder: Path) -> None:
        build.compile(folder, units, ("-fsyntax-only",))

    try:
        folder = cached(build.tree.with_name("syntax"), os.urandom(8).hex(), count)
    except Failure:
        return float("inf")
    return sum(log.read_text().count("warning:") for log in folder.glob("*.log"))


def edit_file(build: Build, file: Path, tokens: Tokens, edits: list[Edit]) -> list[Edit]:
    """Makes and returns those of EDITS that the compiler accepts: macros can mislead the rest."""
    units = sorted({edit.function.unit for edit in edits})
    allowed = complaints(build, units)
    kept: list[Edit] = []

    def write(chosen: list[Edit]) -> None:
        texts = [token.text + token.gap for token in tokens.all]
        for edit in sorted(chosen, key=lambda edit: edit.order):
            edit.change(texts)
        overwrite(build.tree / file, "".join(texts).encode("latin-1"))

    def add(batch: list[Edit]) -> None:
        write(kept + batch)
        if complaints(build, units) <= allowed:
            kept.extend(batch)
        elif len(batch) > 1:
            add(batch[:len(batch) // 2])
            add(batch[len(batch) // 2:])

    add(edits)
    write(kept)
    return kept


def edit_tree(build: Build, seed: int) -> str:
    """Returns a list of what was done."""
    random = Random(f"{build.recipe.name} {seed}")
    hot = hot_by_physical_lines(build)
    files = {file: Tokens((build.tree / file).read_bytes().decode("latin-1"))
             for file in sorted({function.file for function in hot}) if file.suffix != ".f"}
    editors = [Editor(files[f.file], f, random) for f in hot if f.file in files]
    # A function that a macro defines has no statements of its own.
    editors = [editor for editor in editors if editor.starts]
    # One of every three in order of heat, so that the edited third is as hot as the rest.
    drawn = [edit for first in range(0, len(editors), 3)
             for edit in draw_edits(random.choice(editors[first:first + 3]))]
    if not drawn:
        raise Failure("no hot function in C or C++ to edit")
    made = [edit for file, tokens in files.items()
            if (edits := [edit for edit in drawn if edit.function.file == file])
            for edit in edit_file(build, file, tokens, edits)]
    edited = {(edit.function.file, edit.function.lines) for edit in made}
    return (f"{len(made)} edits in {len(edited)} of {len(hot)} hot functions\n" + "".join(
        f"{edit.function.file}:{edit.function.lines.start}: {KINDS[edit.order[0]].__name__}\n"
        for edit in made))


def edited_tree(recipe: Recipe, seed: int, jobs: int) -> Path:
    """The list of edits is in edits.txt beside it."""
    def make(folder: Path) -> None:
        progress(f"{recipe.name}: editing")
        tree = folder / "src"
        shutil.copytree(source_tree(recipe), tree, symlinks=True, copy_function=os.link)
        for file in SUPPORT:
            shutil.copy(file, tree)
        log = edit_tree(Build(recipe, find_compiler("gcc"), ("-O2",), jobs, edited=tree), seed)
        (folder / "edits.txt").write_text(log)
        progress(f"{recipe.name}: {log.splitlines()[0]}")

    key = digest(workload_key(recipe, "train"), recipe.sources, recipe.cflags, seed, *SUPPORT,
                 *METHOD)
    return cached(CACHE / "edited" / recipe.name / key, key, make) / "src"
