"""The plugin under Memcheck."""

from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from . import capped
from .cases import Case, Result
from .subject import CACHE, Subject
from .workouts import compilations, sources

MEMCHECK = "valgrind,-q,--track-origins=yes,--leak-check=no,--xml=yes,--xml-file=memcheck.xml"


def is_ours(error: ElementTree.Element) -> bool:
    """GCC's sparse sets read uninitialised memory on purpose. Such a read is the plugin's if it is
    on the stack of the read or of the value's origin."""
    kind = error.findtext("kind", "")
    return not kind.startswith(("Uninit", "Leak")) or (kind.startswith("Uninit") and any(
        str(CACHE) in (library.text or "") for library in error.iter("obj")))


def attempt(subject: Subject, source: Path, folder: Path, result: Result) -> None:
    for command in compilations(subject, source, "odds.so"):
        capped.succeed([*command, "-wrapper", MEMCHECK], folder, 900)
        errors = [f"{error.findtext('what')} in "
                  + " < ".join([frame.text or "" for frame in error.iter("fn")][:6])
                  for error in ElementTree.parse(folder / "memcheck.xml").iter("error")
                  if is_ours(error)]
        result.check(not errors, "\n    ".join(errors[:5]))
        result.count("compilations")


def cases(subject: Subject) -> list[Case]:
    return [Case("plugin", source.name, partial(attempt, subject, source))
            for source in sources("scripts/constructs/*", "scripts/inputs/*")]
