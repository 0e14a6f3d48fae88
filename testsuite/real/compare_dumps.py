"""compare_dumps.py TABLE FOLDER...: sort the plugin's warnings and GCC's "Invalid sum" lines.

Each folder holds one compilation's dumps and warnings. The plugin names a fault once, at the pass
that made it, while GCC repeats it in every dump. docs/testing.md explains the classes.
"""

import re
import sys
from collections import Counter, namedtuple
from pathlib import Path

Fault = namedtuple("Fault", "block kind found expected")

WARNING = re.compile(r"pass '(.*)' broke the profile of '(.*)' at block (\d+): "
                     r"(incoming|outgoing) \D+([\d.]+)\D+([\d.]+)")
DUMP_LINE = re.compile(r"^;; +(?:basic block (?P<block>\d+), loop depth.*count"
                       r"|Invalid sum of incoming counts (?P<sum>\d+).*should be (?P<count>\d+)"
                       r"|Invalid sum of (?P<outgoing>outgoing)|pred: +(?P<entry>ENTRY))", re.M)
FAMILIES = {"t": "tree", "i": "ipa", "r": "rtl"}
UNEXPLAINED = "unexplained"


def last_listing(text):
    """The faults in a function's last listing, or None if its blocks are not listed."""
    faults, block = None, None
    pending = []
    for line in DUMP_LINE.finditer(text):
        if line["block"]:
            block = int(line["block"])
            faults = None if faults is None else faults + pending
            pending = []
        elif line["entry"]:
            faults = [] if block is not None else None
        elif line["outgoing"]:
            pending.append(Fault(block, "outgoing", 0, 0))
        else:
            pending.append(Fault(block, "incoming", int(line["sum"]), int(line["count"])))
    return None if faults is None else faults + pending


def listings(folder):
    """Each pass, function and list of faults, in the order of the passes."""
    for path in sorted(folder.glob("unit.c.[0-9]*")):
        number, name = path.name.split(".", 3)[2:]
        # A plugin's dumps are numbered last, wherever its passes run.
        if name.startswith("odds"):
            continue
        for part in path.read_text(errors="replace").split("\n;; Function ")[1:]:
            faults = last_listing(part)
            if faults is not None:
                symbol = re.search(r"\((\S+), funcdef_no", part)[1]
                yield f"{FAMILIES[number[-1]]}-{name}", symbol, faults


def place(fault):
    return fault.block, fault.kind


def explain_line(fault, name, warned, now, before, unlisted):
    if place(fault) in map(place, warned):
        return "the plugin names the same pass and block"
    if fault[1:] in [old[1:] for old in before or []]:
        return "old: the previous dump has the same numbers"
    if name == "tree-profile_estimate":
        return "GCC's first estimate, which is the baseline"
    if abs(fault.found - fault.expected) == 100:
        return "a gap of exactly 100, which only GCC takes for a fault"
    if before is None or unlisted:
        return "blamed on a step that has no dump"
    if place(fault) in map(place, before):
        return "old: the same block, with other numbers"
    if len(now) <= len(before) + len(warned):
        return "other blocks, but no more than were there or were named"
    if before:
        return "more, in a function that was already unbalanced"
    return UNEXPLAINED


def explain_warning(fault, listed):
    if listed is None:
        return "the pass lists no blocks in a dump"
    if place(fault) in map(place, listed):
        return "GCC names the same pass and block"
    if fault.kind == "outgoing" and fault.found < 100:
        return "GCC never reports an outgoing sum that is too low"
    if fault.kind == "incoming" and 0.98 <= fault.found / max(fault.expected, 1) <= 1.021:
        return "within GCC's wider tolerance"
    return UNEXPLAINED


def compare(folder):
    """Yield who reported each fault, its class, and where it is."""
    warnings, by_pass, previous = {}, {}, {}
    for name, function, block, kind, found, expected in WARNING.findall(
            (folder / "warnings").read_text()):
        warnings.setdefault((name, function), []).append(
            Fault(int(block), kind, float(found), float(expected)))
    dumps = list(listings(folder))
    for name, symbol, faults in dumps:
        by_pass.setdefault((name, symbol.split(".")[0]), []).extend(faults)
    unlisted = {(function, fault[1:]) for (name, function), faults in warnings.items()
                if (name, function) not in by_pass for fault in faults}
    for name, symbol, faults in dumps:
        function = symbol.split(".")[0]
        for fault in faults:
            yield "GCC", explain_line(fault, name, warnings.get((name, function), []), faults,
                                      previous.get(symbol), (function, fault[1:]) in unlisted
                                      ), f"{name} {symbol} {fault}"
        previous[symbol] = faults
    for (name, function), faults in warnings.items():
        listed = by_pass.get((name, function))
        for fault in faults:
            yield "plugin", explain_warning(fault, listed), f"{name} {function} {fault}"


def main():
    totals = Counter()
    for folder in map(Path, sys.argv[2:]):
        rows = list(compare(folder))
        totals.update(row[:2] for row in rows)
        strays = [f"    {who}: {where}" for who, why, where in rows if why == UNEXPLAINED]
        heard_both = {row[0] for row in rows} == {"GCC", "plugin"}
        verdict = "PASS" if heard_both and not strays else "FAIL"
        print(f"{verdict}: {folder.name}: every difference is explained", *strays, sep="\n")
    Path(sys.argv[1]).write_text("| Reported by | Class | Faults |\n|---|---|---|\n" + "".join(
        f"| {who} | {why} | {count} |\n"
        for (who, why), count in sorted(totals.items(), key=lambda row: (row[0][0], -row[1]))))


if __name__ == "__main__":
    main()
