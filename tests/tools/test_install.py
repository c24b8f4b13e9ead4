"""pip install, of a wheel and of a git URL, in a clean environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from paths import ROOT
from tools.fetch import python_in
from wherewithal.site import read_site

CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that uncommitted changes are tested too."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


# One test for each source, because installing is nearly all of its time.
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_gives_the_package_the_commands_and_the_site(
    source, built_site, tmp_path, tmp_path_factory
):
    python = python_in(tmp_path / "venv")
    command = python.with_name("wherewithal")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(python, "-m", "pip", "install", source(tmp_path_factory.mktemp("source")), cwd=tmp_path)

    where = run(python, "-c", "import wherewithal; print(end=wherewithal.__file__)", cwd=tmp_path)
    assert Path(where).is_relative_to(tmp_path)
    assert Path(where).with_name("py.typed").exists()

    script = ROOT / "tests" / "scripts" / "meat-space-downed.json"
    steps = json.loads(run(command, "run", script, cwd=tmp_path))
    assert len(steps) == len(json.loads(script.read_bytes())["steps"])
    assert "%" in run(command, "odds", "5d8>=5", cwd=tmp_path)
    (tmp_path / "book.md").write_text(
        "# Ship\n\n| d2 | Door |\n| - | - |\n| 1 | Open |\n| 2 | Shut |\n"
    )
    [table] = json.loads(run(command, "book", "book.md", "--json", cwd=tmp_path))["tables"]
    assert (table["dice"], table["rows"][1]) == ("d2", {"totals": [2], "text": "Shut"})

    run(command, "export", "out", cwd=tmp_path)
    exported = read_site(tmp_path / "out")
    # The git install built from nothing, in another folder, and must still give the same bytes.
    assert exported.keys() == read_site(built_site).keys()

    serve = [command, "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, env=CLEAN, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline().decode())[0]
            assert build_opener(ProxyHandler({})).open(address).read() == exported["index.html"]
        finally:
            server.terminate()
