"""libFuzzer on each reader, under ASan and UBSan. What it learns is kept for the next run."""

import random
import re
import shutil
from functools import partial
from pathlib import Path

from driver.process import Failure

from . import capped
from .cases import Case, Result
from .samples import make_samples
from .subject import CACHE, Subject

# Inputs in a round, which then takes about half a minute.
INPUTS = {"rules": 100_000, "model": 100_000, "report": 4_000, "profile": 20_000, "trace": 20_000,
          "section": 500_000}
ROUNDS = 10
COMPILES = 200
NUMBER = re.compile(r"(?<= )[0-9][0-9.]*(?=\s)")
EXTREMES = ("0", "1", "2", "4294967296", "999999999999999", "1000000000000000")


def fuzz(subject: Subject, reader: str, seed: int, folder: Path, result: Result) -> None:
    corpus = folder / "corpus" if subject.has_fault else CACHE / "corpora" / reader
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(make_samples(subject, folder)[reader]):
        shutil.copy(sample, corpus / f"sample-{number}")
    # The command leaves its memory to the end of the process, so leaks are no faults.
    ending = capped.run(
        [subject.file("fuzz/fuzzer"), corpus, f"-runs={INPUTS[reader]}", f"-seed={seed}",
         "-close_fd_mask=3", "-detect_leaks=0", "-malloc_limit_mb=256", "-timeout=0"], folder,
        variables={"ODDS_READER": reader, "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
                   **({"ODDS_READER_FAULT": "1"} if subject.has_fault else {})})
    cause = re.findall(r"^SUMMARY: .*|.*runtime error.*|^ +#[0-5] .*", ending.output, re.M)
    result.check(ending.status == 0, "\n    ".join(cause) or ending.describe())
    result.count("inputs", int(["0", *re.findall(r"^#(\d+)", ending.output, re.M)][-1]))


def compile_with_odd_counts(subject: Subject, seed: int, folder: Path, result: Result) -> None:
    """A profile that reads well can still hold counts that no run gives, and GCC must bear them."""
    text, draw = make_samples(subject, folder)["profile"][0].read_text(), random.Random(seed)
    for _ in range(COMPILES):
        rate = draw.choice((0.02, 0.1, 0.3))
        (folder / "input").write_text("".join(
            NUMBER.sub(lambda old: draw.choice(EXTREMES) if draw.random() < rate else old[0], line)
            if line[0].isspace() else line for line in text.splitlines(keepends=True)))
        ending = capped.run([subject.compiler.gcc, "-O3", "-fchecking", "-S", "rates.c",
                             *subject.flags("profile=input", fault="none")], folder, 10)
        is_refused = ending.status == 1 and re.search(r"odds: input:\d+: ", ending.output)
        if ending.status and not is_refused:
            raise Failure(ending.describe())
        result.count("refused" if is_refused else "compiled")
    result.check(result.figures.get("compiled"), "every profile was refused")


def cases(subject: Subject) -> list[Case]:
    attempts = {reader: partial(fuzz, subject, reader) for reader in INPUTS}
    attempts["odd counts"] = partial(compile_with_odd_counts, subject)
    return [Case(group, str(number), partial(attempt, subject.seed * 100 + number))
            for group, attempt in attempts.items() for number in range(ROUNDS)]
