"""The functions of a program's source in which its training run spends its time."""

import json
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .build import FEEDBACK, Build
from .process import call

HOT_SHARE = 0.99


@dataclass
class Function:
    file: Path  # relative to the package
    lines: range
    unit: str  # one in which it ran
    is_private: bool  # static, and not in a header
    runs: Counter[int] = field(default_factory=Counter)  # by line, for the lines that ran


def coverage(build: Build) -> Iterator[tuple[str, Any]]:
    """Each unit with what gcov says of each of its files."""
    with tempfile.TemporaryDirectory() as folder:
        for counts in sorted(build.profile().glob("*.gcda")):
            shutil.copy(counts, folder)
            shutil.copy(build.trainee.executable().with_name(f"{counts.stem}.gcno"), folder)
            text = call(["gcov", "--json-format", "--stdout", counts.name], Path(folder))
            for file in json.loads(text)["files"]:
                yield counts.stem, file


def static_functions(executable: Path) -> set[str]:
    # The linker lists the symbols that it has itself made local last, under a file with no name.
    table = re.split(r"FILE .* ABS *\n", call(["readelf", "-sW", executable]))[0]
    return set(re.findall(r"FUNC +LOCAL .* (\S+)", table))


def hot_functions(plain: Build) -> list[Function]:
    """The fewest that hold HOT_SHARE of the executed lines, hottest first."""
    # Without inlining, the compiler's functions are those of the source.
    build = replace(plain, flags=("-O0", "-ftest-coverage", FEEDBACK))
    static = static_functions(build.trainee.executable())
    found: dict[tuple[Path, int], Function] = {}
    for unit, file in coverage(build):
        path = Path(os.path.realpath(file["file"]))
        if build.tree not in path.parents:
            continue
        is_main_file = path == build.units[unit]
        path = path.relative_to(build.tree)
        # The instances of a template or an inline function count as one.
        named = {entry["name"]: found.setdefault((path, entry["start_line"]), Function(
            path, range(entry["start_line"], entry["end_line"] + 1), unit,
            is_main_file and entry["name"] in static))
            for entry in file["functions"] if entry["execution_count"]}
        for line in file["lines"]:
            if line["count"] and line.get("function_name") in named:
                named[line["function_name"]].runs[line["line_number"]] += line["count"]
    ranked = sorted(found.values(), key=lambda f: (-f.runs.total(), f.file, f.lines.start))
    left = HOT_SHARE * sum(function.runs.total() for function in ranked)
    hot = []
    for function in ranked:
        if left > 0:
            hot.append(function)
        left -= function.runs.total()
    return hot
