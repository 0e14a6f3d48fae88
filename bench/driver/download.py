"""Debian source packages, fetched without touching the system's apt state."""

from pathlib import Path

from .cache import CACHE, cached
from .process import Failure, call, progress


def source_list() -> str:
    """A deb-src line for each Debian archive that the system takes its binaries from."""
    targets = call(["apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main",
                    "Created-By: Packages", "Origin: Debian", "Component: main"])
    if not targets:
        raise Failure("apt knows no Debian archive: run apt-get update")
    return "".join(sorted(set(targets.splitlines(keepends=True))))


def private_apt(state: Path) -> list[str]:
    settings = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "parts",
                "State::Lists": "lists", "Cache": "cache"}
    return ["apt-get", "-qq", *(f"-oDir::{name}={state / path}" for name, path in settings.items())]


def download(package: str) -> Path:
    """The package's .dsc file, with its archives beside it."""
    def update(state: Path) -> None:
        for folder in "parts", "lists/partial", "cache":
            (state / folder).mkdir(parents=True)
        (state / "sources.list").write_text(source_list())
        call([*private_apt(state), "update", "--error-on=any"])

    def fetch(folder: Path) -> None:
        progress(f"{package}: downloading")
        state = cached(CACHE / "apt", source_list(), update)
        call([*private_apt(state), "source", "--download-only", "--only-source", package], folder)

    return next(cached(CACHE / "downloads" / package, "", fetch).glob("*.dsc"))
