"""Runs inside Pyodide: import the modules in /job/wanted and list every module that is loaded."""

import importlib
import sys
from pathlib import Path

for name in Path("/job/wanted").read_text().split():
    importlib.import_module(name)

# A module's own name, since some are also listed under another, as posixpath is under os.path.
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
loaded = {*sys.modules, *(spec.name for spec in specs if spec)}
Path("/job/loaded").write_text("\n".join(sorted(loaded)))
