"""What a run tests: a compiler, and a copy of what was built for it."""

import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from driver import cache as bench_cache
from driver.cache import cached, digest
from driver.compiler import Compiler, Flags
from driver.process import Failure

LONG = Path(__file__).resolve().parent.parent
ROOT = LONG.parent.parent
CACHE = bench_cache.CACHE.with_name("long")

EVERY_FEATURE = tuple(line for line in (LONG / "features.txt").read_text().splitlines()
                      if not line.startswith("#"))
MODES: dict[str, tuple[str, ...]] = {"defaults": (), "every feature": EVERY_FEATURE}


@cache
def frozen(built: Path) -> Path:
    """A copy that the next make cannot change under a run."""
    if not built.exists():
        raise Failure(f"{built} is missing: start the run with make")
    key = digest(built)
    return cached(CACHE / "copies" / key, key, lambda to: shutil.copy(built, to)) / built.name


def key_flags(*keys: str) -> Flags:
    return tuple(f"-fplugin-arg-odds-{key}" for key in keys)


@dataclass(frozen=True)
class Subject:
    compiler: Compiler
    build: Path
    seed: int
    has_fault: bool

    @property
    def key(self) -> str:
        return digest(self.compiler, self.file("odds.so"), self.file("odds"), EVERY_FEATURE,
                      self.seed, self.has_fault)

    def file(self, name: str) -> Path:
        return frozen(self.build / name)

    def flags(self, *keys: str, fault: str, plugin: str = "odds.so") -> Flags:
        """Loads the plugin, and under --fault also plugins/sabotage.cc, with the kind FAULT."""
        sabotage = ((f"-fplugin={self.file('plugins/sabotage.so')}",
                     f"-fplugin-arg-sabotage-{fault}") if self.has_fault else ())
        return (f"-fplugin={self.file(plugin)}", *key_flags(*keys), *sabotage)
