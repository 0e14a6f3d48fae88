"""The programs, as programs/*.toml describes them."""

import tomllib
from dataclasses import dataclass, field, replace
from typing import Any

from .cache import BENCH
from .process import Failure

WORKLOADS = ("train", "ref")
SETS = ("test", "training", "all")


@dataclass(frozen=True)
class Recipe:
    """docs/benchmark.md explains the fields."""

    name: str
    sources: str
    train: str
    ref: str
    test: bool = False
    configure: str = ""
    cflags: str = ""
    libs: str = ""
    inputs: str = ""
    ignore: str = ""
    statuses: tuple[int, ...] = (0,)
    package: str = ""
    release: str = ""
    other_release: dict[str, Any] = field(default_factory=dict)

    def in_other_release(self) -> "Recipe":
        if not self.other_release:
            raise Failure("its recipe names no other release")
        changes = {"package": self.name, "other_release": {}} | self.other_release
        return replace(self, name=f"{self.name}-other", **changes)

    def commands(self, workload: str) -> list[str]:
        return {"train": self.train, "ref": self.ref}[workload].strip().splitlines()


def select(names: list[str], group: str | None) -> list[Recipe]:
    """The programs called NAMES, and those of the set GROUP."""
    known = {name: Recipe(name, **fields)
             for path in sorted(BENCH.glob("programs/*.toml"))
             for name, fields in tomllib.loads(path.read_text()).items()}
    if unknown := [name for name in names if name not in known]:
        raise Failure(f"no such program: {', '.join(unknown)} (see 'list --set all')")
    members = [name for name, recipe in known.items()
               if group in ("all", "test" if recipe.test else "training")]
    if not names and not members:
        raise Failure("name some programs, or give --set")
    return [known[name] for name in dict.fromkeys(names + members)]
