"""Running a program under caps on processor time and memory, which a busy machine leaves alone."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from driver.process import Command, Failure


@dataclass(frozen=True)
class Ending:
    # Negative for a signal.
    status: int
    output: str
    seconds: float

    def describe(self) -> str:
        return "\n    ".join([f"status {self.status}", *self.output.splitlines()[-12:]])[:2000]


def run(command: Command, folder: Path, seconds: int = 300, megabytes: int = 0,
        variables: Mapping[str, str] | None = None) -> Ending:
    """The caps hold for each process that COMMAND starts."""
    caps = [f"--cpu={seconds}", "--core=0", *([f"--as={megabytes << 20}"] if megabytes else [])]
    with subprocess.Popen(["prlimit", *caps, *command], cwd=folder, stdin=subprocess.DEVNULL,
                          env={**os.environ, **(variables or {})}, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace") as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return Ending(process.returncode, output, usage.ru_utime + usage.ru_stime)


def succeed(command: Command, folder: Path, seconds: int = 300, megabytes: int = 0,
            variables: Mapping[str, str] | None = None) -> Ending:
    ending = run(command, folder, seconds, megabytes, variables)
    if ending.status:
        raise Failure(f"{' '.join(map(str, command))[:600]}: {ending.describe()}")
    return ending
