"""Compile Python for the browser with pyodide-build, and run other jobs in Pyodide under Node."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.archives import unzip, zipped
from tools.fetch import NODE_MODULES, NPM_LOCK, SITE_LOCK, libraries, node
from tools.workspace import Files, cached, digest, digest_files, run, say

JOBS = Path(__file__).parent / "pyodide"
PYODIDE = NODE_MODULES / "pyodide"
STDLIB_SOURCE = PYODIDE / "python_stdlib.zip"


@cache
def toolchain() -> bytes:
    """Returns a cache key that changes whenever the locked tools or the jobs' scripts do."""
    parts = [NPM_LOCK, SITE_LOCK, *sorted(JOBS.glob("[!.]*.*"))]
    return digest(*(part.read_bytes() for part in parts)).encode()


def in_pyodide(job: str, inputs: Files, output: str, *, stdlib: bytes, optimize: int = 0) -> bytes:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        for name, content in {**inputs, "stdlib.zip": stdlib}.items():
            (work / name).write_bytes(content)
        arguments = (JOBS / f"{job}.py", work, libraries(), work / "stdlib.zip", str(optimize))
        run(node(), JOBS / "run.mjs", *arguments, doing=job.replace("_", " "))
        return (work / output).read_bytes()


@cache
def whole_stdlib() -> bytes:
    """The standard library as a zip of bytecode. Later jobs start faster on it, too."""
    node()
    source = STDLIB_SOURCE.read_bytes()
    return _compile("stdlib", unzip(source), stdlib=source, optimize=2)


def compiled(name: str, sources: Files, *, optimize: int) -> Files:
    """`sources` with each .py replaced by its .pyc. `optimize` is Python's -O level."""
    return unzip(_compile(name, sources, stdlib=whole_stdlib(), optimize=optimize))


def without_source_hashes(files: Files) -> Files:
    """Blanks each .pyc's header after its magic number. No source is shipped to check it by."""
    return {
        path: code[:4] + bytes(12) + code[16:] if path.endswith(".pyc") else code
        for path, code in files.items()
    }


def _compile(name: str, sources: Files, *, stdlib: bytes, optimize: int) -> bytes:
    def make() -> bytes:
        say(f"Compiling {name} to bytecode…")
        inputs = {"code.zip": zipped(sources)}
        return in_pyodide("compile_archive", inputs, "code.zip", stdlib=stdlib, optimize=optimize)

    key = digest(toolchain(), digest_files(sources).encode(), bytes([optimize]))
    return cached(name, key, make)
