"""A GCC, and the flags given to it."""

import os
import shlex
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .cache import digest
from .process import Failure, call

# Suffix: driver and standard. The default standard changes from one GCC to the next.
CXX = ("g++", "-std=gnu++17")
LANGUAGES = {".f": ("gfortran", "-std=legacy"), ".cc": CXX, ".cpp": CXX,
             ".c": ("gcc", "-std=gnu11")}

PORTABLE = "portable"

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Compiler:
    gcc: Path
    version: str

    @property
    def major(self) -> int:
        return int(call([self.gcc, "-dumpversion"]).split(".")[0])

    def driver(self, suffix: str) -> Path:
        before, _, after = self.gcc.name.rpartition("gcc")
        return self.gcc.with_name(before + LANGUAGES[suffix][0] + after)

    def linker(self, sources: list[Path]) -> Path:
        suffixes = {source.suffix for source in sources}
        return self.driver(next(suffix for suffix in LANGUAGES if suffix in suffixes))


@cache
def find_compiler(name: str) -> Compiler:
    path = shutil.which(name)
    if not path or "gcc" not in Path(path).name:
        raise Failure(f"{name} is not a gcc")
    return Compiler(Path(os.path.abspath(path)), call([path, "--version"]).splitlines()[0])


def named_file(flag: str) -> Path | None:
    _, _, value = flag.partition("=")
    return Path(value) if flag.startswith("-fplugin") and os.path.isfile(value) else None


def parse_flags(text: str, plugin: Path) -> Flags:
    """Expand odds and odds:KEY=VALUE, and anchor paths, since GCC runs in another folder."""
    words = shlex.split(text)
    loads = any(word.split(":")[0] == "odds" or word.split("=")[0] == PORTABLE for word in words)
    load = [f"-fplugin={plugin}"] if loads else []
    flags = []
    for word in load + [word for word in words if word != "odds"]:
        if word.startswith("odds:"):
            word = "-fplugin-arg-odds-" + word.removeprefix("odds:")
        key, _, value = word.partition("=")
        is_path = named_file(word) or key == "-fplugin-arg-odds-report"
        flags.append(f"{key}={os.path.abspath(value)}" if is_path else word)
    return tuple(flags)


def flags_key(flags: Flags) -> str:
    return digest(flags, *filter(None, map(named_file, flags)))
