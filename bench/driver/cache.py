"""Where results are kept, and the rule that each is made once."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("ODDS_CACHE") or Path.home() / ".cache/odds").resolve() / "bench"


def digest(*parts: object) -> str:
    """A short name for PARTS. A path stands for the contents of its file."""
    state = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else repr(part).encode()
        state.update(hashlib.sha256(data).digest())
    return state.hexdigest()[:16]


def cached(folder: Path, key: str, fill: Callable[[Path], object]) -> Path:
    """Return FOLDER, first emptied and filled unless an earlier call finished it for KEY."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    stamp = folder / ".key"
    with open(folder.with_name(f".{folder.name}.lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != key:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            stamp.write_text(key)
    return folder
