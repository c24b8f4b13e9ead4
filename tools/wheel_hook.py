"""Hatchling's hook that builds the site into the wheel."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It uses the checkout's dist/.
            return
        self.folder = TemporaryDirectory()  # Removed when the hook is.
        build = Path(self.root, "build.py")
        subprocess.run([sys.executable, build, "--out", self.folder.name], check=True)
        build_data["force_include"][self.folder.name] = "wherewithal/_site"
