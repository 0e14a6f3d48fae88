"""Input for -fauto-profile, on a machine without branch sampling: drawn from a Callgrind trace."""

import math
import re
import struct
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

from .process import Failure, call

CALLGRIND = ("valgrind", "-q", "--tool=callgrind", "--dump-instr=yes", "--dump-line=no",
             "--compress-pos=no", "--compress-strings=no")
# Debian's create_gcov reads no later version of DWARF.
DEBUG_FLAGS = ("-g", "-gdwarf-4")
SUMMARY_TAG, NAMES_TAG = 0xa8000000, 0xaa000000
NAMES_START = 20
CUTOFFS = (10000, *range(100000, 1000000, 100000), 950000, 990000, 999000, 999900, 999990, 999999)


def read_traces(traces: Iterable[Path], name: str) -> tuple[Counter[int], Counter[tuple[int, int]]]:
    """How often each instruction and each call ran, in the executable called NAME."""
    runs: Counter[int] = Counter()
    calls: Counter[tuple[int, int]] = Counter()
    for trace in traces:
        inside = callee_inside = False
        lines = iter(trace.read_text(errors="replace").splitlines())
        for line in lines:
            key, _, value = line.partition("=")
            if key == "ob":
                inside = callee_inside = Path(value).name == name
            elif key == "cob":
                callee_inside = Path(value).name == name
            elif key == "calls":
                site, (count, target) = next(lines).split()[0], value.split()
                if inside and callee_inside:
                    calls[int(site, 16), int(target, 16)] += int(count)
                callee_inside = inside
            elif inside and line.startswith("0x"):
                runs[int(line.split()[0], 16)] += int(line.split()[1])
    return runs, calls


def poisson(random: Random, mean: float) -> int:
    if mean > 50:
        return max(0, round(random.gauss(mean, math.sqrt(mean))))
    count, time = 0, random.expovariate(1)
    while time < mean:
        count, time = count + 1, time + random.expovariate(1)
    return count


def sample_text(traces: Iterable[Path], executable: Path, period: int) -> str:
    """In create_gcov's text form. A straight run of code is seen once in PERIOD, or always if 1."""
    random = Random(1)
    runs, calls = read_traces(traces, executable.name)

    def draw(count: int) -> int:
        return count if period == 1 else poisson(random, count / period)

    code = call(["objdump", "-d", "--no-show-raw-insn", executable])
    starts = [int(address, 16) for address in re.findall(r"^ *(\w+):\t", code, re.M)]
    ranges = []
    for count, group in groupby(pairwise(starts), lambda instruction: runs[instruction[0]]):
        stretch = list(group)
        if count and (seen := draw(count)):
            ranges.append(f"{stretch[0][0]:x}-{stretch[-1][1] - 1:x}:{seen}")
    branches = [f"{site:x}->{target:x}:{seen}" for (site, target), count in sorted(calls.items())
                if (seen := draw(count))]
    return "".join(f"{line}\n" for line in (len(ranges), *ranges, 0, len(branches), *branches))


def words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def summary(counts: list[int], heads: list[int]) -> bytes:
    """For each cutoff, the least count among the hottest that make up so many millionths."""
    counts = sorted(counts, reverse=True)
    total, taken, used = sum(counts), 0, 0
    data = struct.pack("<I6Q", SUMMARY_TAG, total, max(counts), max(heads), len(counts), len(heads),
                       len(CUTOFFS))
    for cutoff in CUTOFFS:
        while not used or taken < total * cutoff // 1000000:
            taken, used = taken + counts[used], used + 1
        data += struct.pack("<I2Q", cutoff, counts[used - 1], used)
    return data


def upgrade(old: bytes, version: int) -> bytes:
    """Version 2 drops the padding of names. Version 3 adds a summary, source files and times."""
    at = NAMES_START
    counts: list[int] = []

    def take(layout: str) -> tuple[int, ...]:
        nonlocal at
        at += struct.calcsize(layout)
        return struct.unpack_from(layout, old, at - struct.calcsize(layout))

    def pass_instance() -> None:
        _, positions, inlined = take("<3I")
        for _ in range(positions):
            _, targets, count = take("<2IQ")
            counts.append(count)
            take("<" + "I2Q" * targets)
        for _ in range(inlined):
            take("<I")
            pass_instance()

    name_count, = take("<I")
    names = words(NAMES_TAG, 0, *([0] if version == 3 else []), name_count)
    for _ in range(name_count):
        name = bytes(take(f"<{4 * take('<I')[0]}B")).rstrip(b"\0") + b"\0"
        names += words(len(name)) + name + (words(0xffffffff) if version == 3 else b"")
    tag, _, function_count = take("<3I")
    functions = words(tag, 0, function_count)
    heads: list[int] = []
    for _ in range(function_count):
        heads += take("<Q")
        start = at
        pass_instance()
        functions += old[start - 8:start] + bytes(8 if version == 3 else 0) + old[start:at]
    head = old[:4] + words(version, 0) + (summary(counts, heads) if version == 3 else b"")
    return head + names + functions + old[at:]


def make_profile(traces: Iterable[Path], executable: Path, gcc_major: int, period: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "samples").write_text(sample_text(traces, executable, period))
        call(["create_gcov", f"--binary={executable.resolve()}", "--profiler=text",
              "--profile=samples", "--gcov=out", "--gcov_version=1"], Path(folder))
        data = Path(folder, "out").read_bytes()
    if struct.unpack_from("<I", data, NAMES_START)[0] < 2:
        raise Failure(f"create_gcov found no function with samples in {executable}")
    return data if gcc_major <= 11 else upgrade(data, 2 if gcc_major <= 15 else 3)
