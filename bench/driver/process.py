"""Running other programs, and telling the user about it."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """A step went wrong; the text says which and why."""


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def call(command: Command, cwd: Path | None = None, env: Mapping[str, str] | None = None,
         log: Path | None = None, stdin: int | None = subprocess.DEVNULL) -> str:
    """Return COMMAND's output. Its diagnostics go into the Failure, or else to LOG."""
    try:
        done = subprocess.run(command, cwd=cwd, env=env, stdin=stdin,
                              capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        tail = "\n".join((done.stderr or done.stdout).splitlines()[-20:])
        text = shlex.join(map(str, command))
        raise Failure(f"status {done.returncode} from {text[:400]}\n{tail}")
    if log and done.stderr:
        log.write_text(done.stderr)
    return done.stdout


def shell(script: str, cwd: Path, **variables: str) -> None:
    """Run SCRIPT clear of the caller's CFLAGS, MAKEFLAGS and locale."""
    call(["sh", "-ec", script], cwd, {"PATH": os.environ["PATH"], "LC_ALL": "C", **variables})
