"""Runs inside Pyodide: import the modules in /job/wanted and list those that load from files."""

import importlib
import sys
from pathlib import Path

for name in Path("/job/wanted").read_text().split():
    importlib.import_module(name)

# A module's own name, since some are also listed under another, as posixpath is under os.path.
specs = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
loaded = {*specs, *(spec.name for spec in specs.values() if spec)}
# A frozen module is part of the interpreter, which never reads its file.
loaded -= {name for name, spec in specs.items() if spec and spec.origin == "frozen"}
Path("/job/loaded").write_text("\n".join(sorted(loaded)))
