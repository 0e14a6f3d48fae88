"""GCC's test suite, from Debian's source package, under its own harness."""

import re
from dataclasses import dataclass
from pathlib import Path

from driver.cache import cached
from driver.compiler import Compiler, Flags
from driver.process import Failure, call

from . import capped
from .subject import CACHE, LONG

FOLDERS = ("lib", "config", "gcc.c-torture", "gcc.dg", "g++.dg", "c-c++-common", "gcc.target",
           "gfortran.dg", "gfortran.fortran-torture")
SUFFIX_OF_TOOL = {"gcc": ".c", "g++": ".cc", "gfortran": ".f"}
BAD = ("FAIL", "UNRESOLVED", "ERROR")


@dataclass(frozen=True, order=True)
class Verdict:
    word: str
    file: str
    rest: str


def testsuite(compiler: Compiler) -> Path:
    major = call([compiler.gcc, "-dumpversion"]).strip().split(".")[0]
    archives = sorted(Path(f"/usr/src/gcc-{major}").glob("gcc-*.tar.xz"))
    if not archives:
        raise Failure(f"GCC's tests come from the package gcc-{major}-source")
    return cached(CACHE / f"gcc-{major}-tests", f"{archives[0]} {FOLDERS}", lambda folder: call(
        ["tar", "xf", archives[0], "--strip-components=2", "--wildcards",
         *(f"*/gcc/testsuite/{name}" for name in FOLDERS)], folder)) / "testsuite"


def read_summary(path: Path) -> list[Verdict]:
    lines = re.findall(r"^(X?PASS|X?FAIL|UNRESOLVED|UNSUPPORTED|ERROR): (\S+?),?(?:\s+(.*))?$",
                       path.read_text(errors="replace"), re.M)
    return [Verdict(*line) for line in lines]


def driver_of(test: Path) -> Path:
    return next(driver for folder in test.parents for driver in sorted(folder.glob("*.exp")))


def run_tests(compiler: Compiler, flags: Flags, files: list[str], folder: Path,
              seconds: int = 300) -> list[Verdict]:
    """FILES are relative to the suite, and all for one tool."""
    suite = testsuite(compiler)
    tool = files[0].split(".")[0]
    # Given with its folder, a driver would ignore the list of files.
    drivers = {driver_of(suite / file).name for file in files}
    folder.mkdir(exist_ok=True)
    under_test = " ".join([str(compiler.driver(SUFFIX_OF_TOOL[tool])), *flags])
    (folder / "site.exp").write_text(
        f"set {tool.upper().replace('+', 'X')}_UNDER_TEST {{{under_test}}}\n"
        f"set tmpdir {{{folder}}}\nset rootme {{{folder}}}\nset srcdir {{{suite}}}\n")
    ending = capped.run(["runtest", "--tool", tool,
                         *(f"{driver}={' '.join(files)}" for driver in sorted(drivers))],
                        folder, seconds, variables={"DEJAGNU": str(LONG / "harness.exp")})
    if "Summary ===" not in ending.output:
        raise Failure(f"runtest did not finish: {ending.describe()}")
    return read_summary(folder / f"{tool}.sum")
