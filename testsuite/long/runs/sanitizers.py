"""The C code under ASan and UBSan: in the unit tests, in the command, and inside the compiler."""

import re
from functools import partial
from pathlib import Path

from driver.process import call

from . import capped
from .cases import Case, Result
from .subject import ROOT, Subject
from .workouts import compilations, sources

# The command and the plugin leave memory to the end of the process.
SETTINGS = {"ASAN_OPTIONS": "detect_leaks=0:exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
COMPLAINT = re.compile(r"^SUMMARY: .*|.*runtime error: .*", re.M)


def judge(output: str, passed: bool, result: Result) -> None:
    complaints = COMPLAINT.findall(output)
    result.check(passed and not complaints, complaints[0] if complaints else output[-600:])


def unit_test(program: Path, folder: Path, result: Result) -> None:
    ending = capped.run([program], folder, variables=SETTINGS)
    judge(ending.output, ending.status == 0, result)


def script(subject: Subject, path: Path, folder: Path, result: Result) -> None:
    compiler = subject.compiler
    ending = capped.run(["bash", path], folder, variables={
        **SETTINGS, "BUILD": str(subject.build), "ODDS": str(subject.file("sanitized/odds")),
        "PLUGIN": str(subject.file("odds.so")), "GCC": str(compiler.gcc),
        "GXX": str(compiler.driver(".cc")), "GFORTRAN": str(compiler.driver(".f"))})
    failures = re.findall(r"^FAIL: .*", ending.output, re.M)
    judge("\n".join([ending.output, *failures]), "PASS: " in ending.output and not failures, result)


def compile_source(subject: Subject, source: Path, folder: Path, result: Result) -> None:
    runtime = call(["cc", "-print-file-name=libasan.so"]).strip()
    for command in compilations(subject, source, "sanitized/odds.so"):
        ending = capped.run([*command, "-wrapper", f"env,LD_PRELOAD={runtime}"], folder,
                            variables=SETTINGS)
        judge(ending.output, ending.status == 0, result)


def cases(subject: Subject) -> list[Case]:
    tests = ROOT / "testsuite"
    scripts = [path for path in sorted(tests.glob("scripts/*.sh"))
               if re.search(r'"\$ODDS" (report|profile|score|fit|explain)', path.read_text())]
    return [*(Case("plugin", f"{source.parent.name}/{source.name}",
                   partial(compile_source, subject, source))
              for source in sources("scripts/constructs/*", "scripts/inputs/*", "odds.dg/*/*")
              if "dg-error" not in source.read_text()),
            *(Case("unit", path.stem,
                   partial(unit_test, subject.file(f"sanitized/unit/{path.stem}")))
              for path in sorted(tests.glob("unit/*_test.c"))),
            *(Case("command", path.stem, partial(script, subject, path)) for path in scripts)]
