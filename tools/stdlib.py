"""Cut the standard library down to what the site imports."""

import ast
from collections.abc import Iterator
from pathlib import Path

from tools.archives import unzip, zipped
from tools.bytecode import compiled, in_pyodide, toolchain, whole_stdlib
from tools.workspace import BuildError, Files, cached, digest, digest_files, say

STARTUP = Path(__file__).parent / "startup"

# Found by name at run time, so no import statement shows them.
CODECS = [
    *("ascii", "cp437", "cp1252", "latin_1", "iso8859_1", "unicode_escape", "utf_8", "utf_8_sig"),
    *("utf_16", "utf_16_be", "utf_16_le", "utf_32", "utf_32_be", "utf_32_le"),
    "shift_jis",  # segno tries it on any text beyond Latin-1.
]

# What the standard library and our libraries import inside functions that the app can reach.
LAZY_IMPORTS = [
    *("annotationlib", "_ast_unparse", "copy", "heapq", "html", "traceback", "warnings"),
    "_pylong",  # Division of huge integers, which exact odds have.
]
LAZY_IMPORTS_OF = {
    "importlib.resources": ["importlib.resources._adapters", "importlib.readers"],
    "random": ["hashlib"],
}

# Pyodide, asyncio or segno import these for sockets, processes, threads, logs, archives and
# installing packages, none of which the app uses. Each is replaced by startup/stub.py followed by
# the lines given here.
STUBBED = {
    **dict.fromkeys(("socket", "subprocess", "signal", "concurrent/futures/__init__"), ""),
    **dict.fromkeys(("urllib/request", "gzip", "tempfile", "zipfile/__init__"), ""),
    # urllib.parse needs it only to split an address, which the app leaves to the browser.
    "ipaddress": "",
    # pathlib needs these only for patterns and for Windows. PyScript uses it to write files.
    **dict.fromkeys(("glob", "ntpath"), ""),
    **{f"asyncio/{name}": "" for name in ("base_events", "log", "streams", "subprocess")},
    **{f"asyncio/{name}": "" for name in ("protocols", "threads", "transports")},
    # The app only awaits promises and sleeps.
    **{f"asyncio/{name}": "" for name in ("graph", "locks", "queues", "taskgroups", "timeouts")},
    # asyncio keeps its loop for each thread, and the browser has one.
    "threading": """
from _thread import RLock, _local as local, allocate_lock as Lock
""",
    # inspect takes the names of a code object's flags from the disassembler.
    "dis": """
COMPILER_FLAG_NAMES = {
    1: "OPTIMIZED", 2: "NEWLOCALS", 4: "VARARGS", 8: "VARKEYWORDS", 16: "NESTED", 32: "GENERATOR",
    64: "NOFREE", 128: "COROUTINE", 256: "ITERABLE_COROUTINE", 512: "ASYNC_GENERATOR",
}
""",
    # markdown-it-py makes loggers as it is imported, and writes debug messages to them.
    "logging/__init__": """
DEBUG = 10
class _Silent:
    def debug(self, *args): pass
def getLogger(name=None): return _Silent()
""",
    "asyncio/unix_events": """
from .events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy
""",
    # Pyodide needs these names to start, and its snapshots need the import.
    "pyodide/_package_loader": """
from pyodide_js import loadedPackages
SITE_PACKAGES = DSO_DIR = object()
def init_loaded_packages(): pass
""",
}


def cut_stdlib(app: Files, libraries: Files) -> Files:
    """The bytecode of every standard module that these sources, or Pyodide itself, can load."""
    refuse_stubbed_imports(app)
    stub = (STARTUP / "stub.py").read_text("utf-8")
    stand_ins = {f"{name}.py": (stub + lines).encode() for name, lines in STUBBED.items()}
    whole = unzip(whole_stdlib()) | compiled("stub", stand_ins, optimize=2)
    paths = {_module_name(path): path for path in whole if path.endswith(".pyc")}
    named = {*imports(app, in_functions=True), *imports(libraries, in_functions=False)}
    wanted = {*LAZY_IMPORTS, *(f"encodings.{codec}" for codec in CODECS), *(named & paths.keys())}
    wanted.update(late for name in named for late in LAZY_IMPORTS_OF.get(name, []))
    return {paths[name]: whole[paths[name]] for name in _loaded_by(wanted, whole) if name in paths}


def refuse_stubbed_imports(app: Files) -> None:
    """Refuse an import of a stubbed module, which would pass on CPython and fail in the browser."""
    stubbed = [_module_name(f"{path}.pyc") for path in STUBBED]
    for path, source in app.items():
        for name in imports({path: source}, in_functions=True):
            if stub := next((each for each in stubbed if f"{name}.".startswith(f"{each}.")), None):
                raise BuildError(
                    f"{path} imports {stub}, which is an empty stub in the browser. "
                    "Do without it, or take it out of STUBBED in tools/stdlib.py."
                )


def imports(sources: Files, *, in_functions: bool) -> Iterator[str]:
    """Every name in an absolute import that may be a module."""

    def visit(node: ast.AST) -> Iterator[str]:
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                yield module
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.FunctionDef() | ast.AsyncFunctionDef() if not in_functions:
                pass
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from visit(child)

    for path, source in sources.items():
        if path.endswith(".py"):
            yield from visit(ast.parse(source, path))


def _loaded_by(wanted: set[str], stdlib: Files) -> list[str]:
    """Find the modules by importing them. Reading their source would also find every fallback."""
    inputs = {"wanted": "\n".join(sorted(wanted)).encode()}

    def trace() -> bytes:
        say("Finding the standard modules that the app uses…")
        return in_pyodide("trace_imports", inputs, "loaded", stdlib=zipped(stdlib))

    key = digest(toolchain(), inputs["wanted"], digest_files(stdlib).encode())
    return cached("imports", key, trace).decode().split()


def _module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
