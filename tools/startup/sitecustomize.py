"""Runs inside Pyodide as Python starts, before the many modules that Pyodide imports."""

import gc
import sys
from zipimport import zipimporter


class BytecodeImporter(zipimporter):
    def get_filename(self, fullname: str) -> str:
        """Our zip holds only bytecode. `zipimporter` loads each module twice to learn that."""
        ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


sys.path_hooks.insert(0, BytecodeImporter)
sys.path_importer_cache.clear()
# Almost everything allocated at start-up stays alive, so collecting it is wasted time. python.js
# turns the collector on again.
gc.disable()
