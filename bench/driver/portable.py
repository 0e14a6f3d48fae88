"""How much of the gain of fresh feedback a profile keeps once it no longer fits exactly."""

from dataclasses import dataclass
from statistics import geometric_mean

from .compare import BASELINE, CONTROL
from .tables import COLUMNS, Results, markdown, values

FRESH = "fresh"
RIVALS = {"own": "GCC's own", "portable": "Portable", "odds": "odds, no profile"}
FIGURES = ("taken", "instructions", "time")


@dataclass(frozen=True)
class Case:
    title: str
    source: str = ""
    trained: str = ""
    swaps_compilers: bool = False

    def configurations(self, rivals: list[str], seed: int) -> dict[str, str]:
        base = f"-O2 {self.source.format(seed=seed)}"
        trained = f"trained={self.trained}" if self.trained else ""
        flags = {BASELINE: "", FRESH: "-fprofile-use", "own": f"-fprofile-use {trained}",
                 "portable": f"portable {trained}", "odds": "odds"}
        return {name: f"{base} {flags[name]}" for name in (BASELINE, FRESH, *rivals)}


CASES = {"fresh": Case("Fresh"),
         "edited": Case("Stale: seeded edits", "edited={seed}", "unedited"),
         "release": Case("Stale: another release", trained="release"),
         "from-other": Case("Recorded on GCC {other}, used on GCC {this}", trained="gcc"),
         "to-other": Case("Recorded on GCC {this}, used on GCC {other}", trained="gcc",
                          swaps_compilers=True)}


def row(title: str, results: Results, figure: str) -> list[str]:
    def ratio(name: str) -> float | None:
        found = values(results, figure, name).values()
        return geometric_mean(found) if found else None

    def cell(name: str) -> str:
        if (value := ratio(name)) is None:
            return ""
        if name not in RIVALS or (fresh := ratio(FRESH)) is None or fresh >= 1:
            return f"{value:.3f}"
        return f"{value:.3f} ({(1 - value) / (1 - fresh):.0%})"

    return [title, *map(cell, (FRESH, *RIVALS, CONTROL))]


def render_shares(cases: dict[str, Results], per_program: bool) -> str:
    """Ratios to plain -O2 on the same source and compiler, and shares of fresh feedback's gain."""
    tables = []
    for figure in FIGURES:
        rows = []
        for title, results in cases.items():
            if values(results, figure, BASELINE):
                rows.append(row(f"{title}, mean of {len(results)}", results, figure))
                rows += [row(f"- {program}", {program: figures}, figure)
                         for program, figures in results.items() if per_program]
        if rows:
            heading = [COLUMNS[figure].title, "Fresh -fprofile-use", *RIVALS.values(), CONTROL]
            tables.append(markdown([heading, *rows]))
    return "\n".join(tables)
