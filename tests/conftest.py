"""Settings and fixtures for all tests."""

import gc
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent

patient = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("quick", patient, derandomize=True, max_examples=60)
settings.register_profile("long", patient, derandomize=False, max_examples=5000)
settings.load_profile(os.environ.get("WHEREWITHAL_HYPOTHESIS", "quick"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "built_site" in getattr(item, "fixturenames", ()):
            item.add_marker("builds")
    # These share one long walk. An idle process takes tests from the end of the other's queue, so
    # at the front they stay together, and the walk is made once.
    items.sort(key=lambda item: item.path.name != "test_every_button.py")


def pytest_collection_finish():
    """Spares the garbage collector from walking every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of a built site: WHEREWITHAL_SITE, or else a fresh build. Do not change it."""
    if folder := os.environ.get("WHEREWITHAL_SITE"):
        return Path(folder).resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, ROOT / "build.py", "--out", folder]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)
    return folder
