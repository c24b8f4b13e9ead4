"""Where things are, how programs are run, and the cache that builds share."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".build"
DIST = ROOT / "dist"
PACKAGE = ROOT / "pyapp" / "wherewithal"
STATIC = ROOT / "static"

Files = dict[str, bytes]
"""File contents by relative path, with forward slashes."""


class BuildError(Exception):
    """A failure that is explained to the user without a traceback."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def digest(*parts: bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part).digest())
    return total.hexdigest()[:12]


def digest_files(files: Files) -> str:
    return digest(*(part for name in sorted(files) for part in (name.encode(), files[name])))


def run(
    *command: str | Path,
    doing: str,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    stdin: bytes | None = None,
) -> bytes:
    """Return a command's output, or fail with what it printed."""
    # While pip builds a wheel, its PYTHONPATH hides every other environment's packages.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**inherited, **(env or {})},
        input=stdin,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        printed = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise BuildError(f"Could not {doing}:\n{printed}")
    return done.stdout


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Hold a lock against other builds. The system frees it if this process dies."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError:  # It gives up after ten seconds.
                    continue
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def ensure(target: Path, key: str, make: Callable[[], object]) -> Path:
    """Call `make` unless the folder `target` was already made for `key`."""
    stamp = target / ".made-for"
    with locked(target.name):
        if not (stamp.is_file() and stamp.read_text() == key):
            stamp.unlink(missing_ok=True)
            make()
            stamp.write_text(key)
    return target


def cached(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Return the result of `make`, cached on disk by `key`. Each name keeps only its latest."""
    path = CACHE / f"{name}-{key}.cached"
    with locked(name):
        if not path.is_file():
            content = make()
            for stale in CACHE.glob(f"{name}-*.cached"):
                stale.unlink()
            partial = CACHE / f"{name}.partial"
            partial.write_bytes(content)
            partial.replace(path)
        return path.read_bytes()
