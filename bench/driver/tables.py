"""The results, as Markdown tables."""

from dataclasses import dataclass
from statistics import fmean, geometric_mean

from .compare import BASELINE
from .measures import Figures

# Program, then configuration.
Results = dict[str, dict[str, Figures]]


@dataclass(frozen=True)
class Column:
    title: str
    style: str = ".3f"
    relative: bool = False
    higher_is_better: bool = False


COLUMNS = {
    "hit": Column("Hit rate", ".1%", higher_is_better=True),
    "perfect": Column("Perfect hit rate", ".1%", higher_is_better=True),
    "direction": Column("Direction match", ".1%", higher_is_better=True),
    "error": Column("Probability error", ".4f"),
    "overlap": Column("Frequency overlap", ".1%", higher_is_better=True),
    "gimple": Column("Unbalanced, end of GIMPLE", ".1%"),
    "ira": Column("Unbalanced, entry to ira", ".1%"),
    "bbro": Column("Unbalanced, entry to bbro", ".1%"),
    "final": Column("Unbalanced, final", ".1%"),
    "instructions": Column("Instructions", relative=True),
    "taken": Column("Taken jumps", relative=True),
    "mispredictions": Column("Simulated mispredictions", relative=True),
    "text": Column("Text size", relative=True),
    "time": Column("Run time", relative=True),
    "compile": Column("Compile cost", relative=True),
}


def values(results: Results, figure: str, configuration: str) -> dict[str, float]:
    """By program. A relative figure is divided by the baseline's."""
    return {program: row[configuration][figure]
            / (row[BASELINE][figure] if COLUMNS[figure].relative else 1)
            for program, row in results.items()
            if figure in row.get(configuration, {}) and figure in row[BASELINE]}


def mean(results: Results, figure: str, configuration: str) -> str:
    """Says how many programs it covers, if some lack the figure."""
    column, found = COLUMNS[figure], values(results, figure, configuration).values()
    if not found:
        return ""
    text = format(geometric_mean(found) if column.relative else fmean(found), column.style)
    return text if len(found) == len(results) else f"{text} (of {len(found)})"


def worst(results: Results, figure: str, configuration: str) -> str:
    """The program that loses most, or gains least, against the baseline."""
    column, found = COLUMNS[figure], values(results, figure, configuration)
    if not found or configuration == BASELINE:
        return ""
    baseline = values(results, figure, BASELINE)
    pick = min if column.higher_is_better else max
    program = pick(found, key=lambda name: found[name] - baseline[name])
    if column.relative:
        return f"{found[program]:{column.style}} {program}"
    return f"{found[program] - baseline[program]:+{column.style}} {program}"


def markdown(rows: list[list[str]]) -> str:
    """Columns with nothing under their heading are left out."""
    columns = [column for column in zip(*rows) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    lines = [[cell.ljust(width) for cell, width in zip(row, widths)] for row in zip(*columns)]
    lines.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def render(results: Results, per_program: bool) -> str:
    names = list(dict.fromkeys(name for row in results.values() for name in row))
    figures = [figure for figure in COLUMNS if values(results, figure, BASELINE)]
    tables = []
    for figure in figures if per_program else []:
        column = COLUMNS[figure]
        found = [values(results, figure, name) for name in names]
        tables.append([[column.title, *names]] + [
            [program, *(format(cells[program], column.style) if program in cells else ""
                        for cells in found)] for program in found[0]])
    for title, summary in ("Worst case", worst), (f"Mean of {len(results)}", mean):
        tables.append([[title, *names]] + [
            [COLUMNS[figure].title, *(summary(results, figure, name) for name in names)]
            for figure in figures])
    return "\n".join(map(markdown, tables))
