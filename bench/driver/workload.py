"""Running a workload in a fresh folder, the same way every time."""

import re
import resource
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .cache import digest
from .prepare import inputs, inputs_key, link_shared_files, workload_files
from .process import Failure
from .recipe import Recipe

ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/bin:/bin", "LC_ALL": "C", "TZ": "UTC"}
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Outcome:
    files: dict[str, bytes]  # what the commands printed and wrote, and their exit statuses
    seconds: float

    def digests(self) -> dict[str, str]:
        return {name: digest(data) for name, data in self.files.items()}


def workload_key(recipe: Recipe, workload: str) -> str:
    commands = recipe.commands(workload)
    return digest(inputs_key(recipe), commands, recipe.ignore, *workload_files(" ".join(commands)))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_command(recipe: Recipe, arguments: str, folder: Path, wrapper: Sequence[str]) -> bytes:
    # Several programs hash or sort by address, so the address space must not be randomised.
    command = ["sh", "-c", f'exec "$@" {arguments}', "sh", "setarch", "-R", *wrapper, "./program"]
    try:
        done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, timeout=TIMEOUT_SECONDS,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)
    except subprocess.TimeoutExpired as error:
        raise Failure(f"no end after {TIMEOUT_SECONDS} s: {arguments}") from error
    if done.returncode not in recipe.statuses:
        raise Failure(f"status {done.returncode} from {recipe.name} {arguments}\n"
                      + done.stdout[-600:].decode(errors="replace"))
    return done.stdout + b"status %d\n" % done.returncode


def run(recipe: Recipe, executable: Path, workload: str, wrapper: Sequence[str] = ()) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="odds-") as name:
        folder = Path(name)
        link_shared_files(recipe, folder)
        (folder / "in").symlink_to(inputs(recipe))
        (folder / "program").symlink_to(executable)
        start = children_seconds()
        printed = b"".join(run_command(recipe, arguments, folder, wrapper)
                           for arguments in recipe.commands(workload))
        seconds = children_seconds() - start
        files = {path.name: path.read_bytes() for path in folder.iterdir()
                 if path.is_file() and not path.is_symlink()}
    files["printed"] = printed
    if recipe.ignore:
        files = {name: re.sub(recipe.ignore.encode(), b"", data) for name, data in files.items()}
    return Outcome(files, seconds)
