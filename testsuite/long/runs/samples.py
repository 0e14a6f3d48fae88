"""A good file for each of our readers, made by the tools themselves."""

import shutil
from pathlib import Path

from . import capped
from .subject import ROOT, Subject

SCRIPTS = ROOT / "testsuite/scripts"
STORED = SCRIPTS / "lab/v1"


def make_samples(subject: Subject, folder: Path) -> dict[str, list[Path]]:
    """Also leaves reports/, and a program with its trace, in FOLDER."""
    gcc, lab, traced = subject.compiler.gcc, SCRIPTS / "lab", SCRIPTS / "trace"
    shutil.copy(lab / "rates.c", folder)
    shutil.copy(lab / "rates.h", folder)
    reporting = subject.flags("report=reports", "costs", "warn=hints,cold", fault="none")
    commands: list[list[str | Path]] = [
        [gcc, "-O2", "-fprofile-generate", "-c", "rates.c"],
        [gcc, lab / "driver.c", "rates.o", "-lgcov", "-o", "instrumented"],
        ["./instrumented", "100"],
        [gcc, "-O2", "-fprofile-use", "-c", "rates.c", *reporting],
        [subject.file("odds"), "profile", "reports", "-o", "profile"],
        [gcc, "-O3", "-c", SCRIPTS / "inputs/sample.c",
         *subject.flags("report=guessed", "observe", "costs", fault="none")],
        [gcc, "-O2", "-g", traced / "rates.c", traced / "driver.c", "-o", "program",
         *subject.flags("map", fault="none")],
        ["valgrind", "-q", "--tool=callgrind", "--dump-instr=yes", "--collect-jumps=yes",
         "--toggle-collect=main", "--callgrind-out-file=trace", "./program"],
        ["objcopy", "--dump-section", ".debug_odds_map=section", "program", "copy"],
    ]
    for command in commands:
        capped.succeed(command, folder)
    return {"rules": [STORED / "small.rules", *ROOT.glob("examples/*.rules")],
            "model": [STORED / "small.model", ROOT / "predict/default.model"],
            "report": [*STORED.glob("*.odds.jsonl"), *folder.glob("*/*.odds.jsonl")],
            "profile": [folder / "profile"],
            "trace": [folder / "trace"],
            "section": [folder / "section"]}
