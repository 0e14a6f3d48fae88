"""Debian source packages, fetched without touching the system's apt state."""

from pathlib import Path

from .cache import CACHE, cached
from .process import Failure, call, progress


def source_list(release: str) -> str:
    """A deb-src line for each Debian archive that the system takes its binaries from."""
    line = f"deb-src $(REPO_URI) {release or '$(RELEASE)'} main"
    targets = call(["apt-get", "indextargets", "--format", line, "Created-By: Packages",
                    "Origin: Debian", "Component: main", *(["Label: Debian"] if release else [])])
    if not targets:
        raise Failure("apt knows no Debian archive: run apt-get update")
    return "".join(sorted(set(targets.splitlines(keepends=True))))


def private_apt(state: Path) -> list[str]:
    settings = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "parts",
                "State::Lists": "lists", "Cache": "cache"}
    return ["apt-get", "-qq", *(f"-oDir::{name}={state / path}" for name, path in settings.items())]


def download(package: str, release: str) -> Path:
    """The package's .dsc file, with its archives beside it. RELEASE is the system's if empty."""
    suffix = f"-{release}" if release else ""

    def update(state: Path) -> None:
        for folder in "parts", "lists/partial", "cache":
            (state / folder).mkdir(parents=True)
        (state / "sources.list").write_text(source_list(release))
        call([*private_apt(state), "update", "--error-on=any"])

    def fetch(folder: Path) -> None:
        progress(f"{package}: downloading")
        state = cached(CACHE / f"apt{suffix}", source_list(release), update)
        call([*private_apt(state), "source", "--download-only", "--only-source", package], folder)

    return next(cached(CACHE / "downloads" / (package + suffix), "", fetch).glob("*.dsc"))
