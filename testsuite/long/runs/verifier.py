"""GCC's tests that scan for "Invalid sum" say, from outside, where GCC's profile is sound.

Under observe, the verifier must name a fault at the scanned pass if the test expects one. And in
every dump, it must agree with GCC's own lines, as in make check-dumps.
"""

import re
import sys
from functools import partial
from pathlib import Path

from . import capped
from .cases import Case, Result
from .dejagnu import testsuite
from .subject import ROOT, Subject

sys.path.append(str(ROOT / "testsuite/real"))

from compare_dumps import UNEXPLAINED, WARNING, compare  # type: ignore  # noqa: E402

EXPECTED_FAULT = re.compile(r'dump-times "Invalid sum of (incoming|outgoing)[^"]*" [1-9] "(\w+)"')
# A block that is already unbalanced is not blamed again.
ALREADY_NAMED = {"ifc-pr68583.c": ("incoming", "ch2")}


def attempt(subject: Subject, test: Path, folder: Path, result: Result) -> None:
    text = test.read_text()
    options = re.findall(r'dg-(?:additional-)?options "([^"]*)" *}', text)
    flags = ["-O2", *(flag for flag in " ".join(options).split() if not flag.startswith("-fdump"))]
    gcc = [str(subject.compiler.gcc), *flags, str(test)]
    if test.parent.name == "tree-prof":
        capped.succeed([*gcc, "-w", "-fprofile-generate", "-c", "-o", "unit.o"], folder)
        capped.succeed([gcc[0], "unit.o", "-lgcov", "-lm", "-o", "program"], folder)
        capped.succeed(["./program"], folder)
        gcc.append("-fprofile-use")
    # The planted fault is a verifier that is deaf to GCC's tree passes.
    keys = ("observe", "verify=warn", *(["pass=rtl-*"] if subject.has_fault else []))
    dumps = (f"-fdump-{kind}-blocks-details" for kind in ("tree-all", "ipa-all", "rtl-all"))
    warnings = capped.succeed([*gcc, *subject.flags(*keys, fault="none"), *dumps, "-c", "-o",
                               "unit.o", "-fdiagnostics-plain-output"], folder).output
    (folder / "warnings").write_text(warnings)
    named = {(kind, name.removeprefix("tree-"))
             for name, _, _, kind, *_ in WARNING.findall(warnings)}
    for fault in EXPECTED_FAULT.findall(text):
        result.count("faults that the tests expect")
        if test.name in ALREADY_NAMED and fault not in named and ALREADY_NAMED[test.name] in named:
            result.notes.append(f"{test.name}: the block's fault is named at an earlier pass")
            continue
        result.check(fault in named, f"the verifier missed the {fault[0]} sum in {fault[1]}")
    rows = list(compare(folder))
    for who, _, _ in rows:
        result.count(f"reported by {who}")
    strays = [f"{who}: {where}" for who, why, where in rows if why == UNEXPLAINED]
    result.check(not strays, "\n    ".join(strays[:5]))


def cases(subject: Subject) -> list[Case]:
    return [Case("scans", f"{test.parent.name}/{test.name}", partial(attempt, subject, test))
            for test in sorted(testsuite(subject.compiler).glob("gcc.dg/**/*.c"))
            if b"Invalid sum" in test.read_bytes()]
