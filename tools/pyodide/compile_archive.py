"""Runs inside Pyodide, because bytecode belongs to one Python version: compile /job/code.zip."""

import py_compile
import sys

sys.path.append("/libraries")
sys.dont_write_bytecode = False  # The compiler's own imports are most of a small job.

from pyodide_build.cli.py_compile import main  # noqa: E402

try:
    main(["/job/code.zip", "--silent", "--compression-level=0"], standalone_mode=False)
except py_compile.PyCompileError as error:
    raise SyntaxError(error.msg) from None
