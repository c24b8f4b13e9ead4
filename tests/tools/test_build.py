"""The build, what it writes, and the server."""

import gzip
import http.client
import lzma
import marshal
import os
import re
import socket
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from paths import ROOT
from serving import running
from tools import chromium, commands, games, workspace
from tools.archives import unzip, zipped
from tools.bytecode import in_pyodide, whole_stdlib
from tools.site import integrity
from tools.stdlib import cut_stdlib, imports
from wherewithal.site import SiteError, SiteServer, read_site, serve, write_site

SMALL_SITE = {"index.html": b"<p>One", "assets/app-1.pack": b"1", "assets/a-1/b.wasm": b"wasm"}


def build(*arguments, **environment):
    command = [sys.executable, ROOT / "build.py", *arguments]
    env = os.environ | environment
    return subprocess.run(command, capture_output=True, text=True, env=env, check=False)


def pack(site, name):
    [path] = site.glob(f"assets/{name}-*.pack")
    return (unzip if name == "stdlib" else marshal.loads)(zlib.decompress(path.read_bytes()))


def test_the_worker_knows_every_file_by_its_hash(built_site):
    files = read_site(built_site)
    worker = files.pop("sw.js").decode()
    fetched = {name: files.get(f"{name}.xz", content) for name, content in files.items()}
    assert [name for name, content in fetched.items() if integrity(content) not in worker] == []


def test_each_large_file_has_a_slim_twin_with_the_same_content(built_site):
    large = [path for path in built_site.glob("assets/*") if path.suffix in (".wasm", ".pack")]
    assert len(large) > 5
    for path in large:
        plain, xz_copy = path.read_bytes(), Path(f"{path}.xz").read_bytes()
        assert lzma.decompress(xz_copy) == (
            plain if path.suffix == ".wasm" else zlib.decompress(plain)
        )
        assert len(xz_copy) < len(plain)


def test_a_games_python_is_in_a_pack_of_its_own(built_site):
    assert "wherewithal/games/meteor/saves/rolls.pyc" in pack(built_site, "game_meteor")
    assert "wherewithal/games/meteor/ui/sheet.pyc" in pack(built_site, "game_meteor")
    assert not [path for path in pack(built_site, "app") if "/meteor/" in path]


def test_the_widgets_python_is_not_downloaded_with_the_app(built_site):
    assert "wherewithal/embed/builder/page.pyc" in pack(built_site, "embed")
    assert not [path for path in pack(built_site, "app") if "/embed/" in path]


def test_every_asset_has_a_hashed_name(built_site):
    names = [path.name.partition(".")[0] for path in (built_site / "assets").iterdir()]
    assert "pyodide" in {name.split("-")[0] for name in names}
    assert [name for name in names if not re.search(r"-[0-9a-f]{12}$", name)] == []


def test_the_page_names_its_files_by_relative_addresses(built_site):
    page = (built_site / "index.html").read_text("utf-8")
    addresses = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"#][^"]*)"', page)
    assert len(addresses) > 5
    assert set(addresses) <= read_site(built_site).keys()
    assert re.search(r'data-build="[0-9a-f]{12}"', page)
    assert "<!--front-->" not in page


@pytest.mark.parametrize("name", ["stdlib", "libs", "app", "icepool", "markdown", "segno"])
def test_python_ships_as_bytecode(built_site, name):
    assert {Path(path).suffix for path in pack(built_site, name)} - {".json", ".md"} == {".pyc"}


def test_the_standard_library_is_cut_to_what_is_used(built_site):
    kept = pack(built_site, "stdlib")
    assert {"dataclasses.pyc", "fractions.pyc", "encodings/utf_16.pyc"} <= kept.keys()
    assert not {"unittest/__init__.pyc", "_pydecimal.pyc", "http/server.pyc"} & kept.keys()
    assert not {"ssl.pyc", "email/__init__.pyc", "selectors.pyc"} & kept.keys()
    assert not {"locale.pyc", "os.pyc", "importlib/_bootstrap.pyc"} & kept.keys()
    # It is a stub. The real module is tens of kilobytes.
    assert len(kept["logging/__init__.pyc"]) < 2000


def test_imports_inside_functions_count_only_when_asked():
    sources = {"a.py": b"from urllib import parse\nfrom . import b\ndef f():\n    import csv"}
    assert set(imports(sources, in_functions=False)) == {"urllib", "urllib.parse"}
    assert set(imports(sources, in_functions=True)) == {"urllib", "urllib.parse", "csv"}


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("import zipfile", "zipfile"),
        ("from urllib import parse, request", "urllib.request"),
        ("def f():\n    from logging.handlers import QueueHandler", "logging"),
    ],
)
def test_an_import_of_a_stubbed_module_is_refused(source, module):
    app = {"fine.py": b"import urllib.parse, socketserver", "rule.py": source.encode()}
    with pytest.raises(workspace.BuildError, match=f"^rule.py imports {module}, "):
        cut_stdlib(app, {})


def test_masks_have_the_prefix_that_chrome_112_needs(built_site):
    [styles] = built_site.glob("assets/app-*.css")
    css = styles.read_text("utf-8")
    assert css.count("-webkit-mask:") == len(re.findall("[;{]mask:", css)) > 0


def compile_afresh(source):
    inputs = {"code.zip": zipped({"rule.py": source})}
    return unzip(in_pyodide("compile_archive", inputs, "code.zip", stdlib=whole_stdlib()))


@pytest.mark.builds
def test_the_same_source_compiles_to_the_same_bytes():
    source = b"def is_harm(word):\n    return word in {'cut', 'burn', 'chill', 'bruise'}"
    assert compile_afresh(source)["rule.pyc"] == compile_afresh(source)["rule.pyc"]


@pytest.mark.builds
def test_a_syntax_error_names_its_file_and_line():
    with pytest.raises(workspace.BuildError, match=r'rule\.py", line 2'):
        compile_afresh(b"\ndef broken(:")


def test_the_licences_of_what_is_shipped_are_included(built_site):
    text = (built_site / "licences.txt").read_text("utf-8")
    titles = set(re.findall(r"^(\S+)\n={72}$", text, flags=re.MULTILINE))
    assert {"Pyodide", "Python", "@pyscript/core", "htpy", "icepool", "segno"} <= titles
    assert "dompurify" in titles


def test_a_games_styles_and_wiki_page_are_found_and_may_be_left_out(monkeypatch, tmp_path):
    files = {
        "bare/ui/sheet.py": "",
        "dark_lantern/ui/style.css": f'.oil{{}}{games.APP_ONLY}\n@import "../cards/cards.css";',
        "dark_lantern/cards/cards.css": ".card{}",
        "dark_lantern/ui/wiki.html": "<h1>Oil</h1>",
    }
    for name, text in files.items():
        (tmp_path / "games" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "games" / name).write_text(text)
    monkeypatch.setattr(games, "PACKAGE", tmp_path)
    assert games.styles() == {
        "games/sheets.css": ".oil{}",
        "games/app.css": "\n.card{}",
        "games/extras.css": "\n.card{}",
    }
    assert games.wiki_pages() == {"dark-lantern.html": "<h1>Oil</h1>"}


def test_every_wiki_page_links_to_them_all(built_site):
    pages = {path.name: path.read_text("utf-8") for path in (built_site / "wiki").iterdir()}
    for text in pages.values():
        assert set(re.findall(r'<a href="([\w-]+\.html)">', text)) == pages.keys()
    assert '<a href="meat-space.html">Meat Space</a>' in pages["meteor.html"]


def test_the_quick_tests_build_nothing_and_take_two_processes(monkeypatch):
    called = []
    monkeypatch.setattr(commands, "build", pytest.fail)
    monkeypatch.setattr(commands, "dev_python", lambda: "python")
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: called.extend(command) or 7)
    assert commands.main(["test", "--quick"]) == 7
    assert called[-4:] == ["-m", "not builds and not slow", "--numprocesses=2", "--dist=worksteal"]


def test_a_missing_node_is_named_plainly(tmp_path):
    done = build("--out", tmp_path / "site", PATH=str(tmp_path))
    assert done.returncode == 1
    assert done.stderr.startswith("The build needs Node.js 20 or later")


def test_an_old_node_is_named_plainly(tmp_path):
    (tmp_path / "node").write_text("#!/bin/sh\necho v18.2.0\n")
    (tmp_path / "node").chmod(0o755)
    done = build("--out", tmp_path / "site", PATH=str(tmp_path))
    assert done.stderr == "The build needs Node.js 20 or later; this is v18.2.0.\n"


def test_a_wrong_chromium_setting_is_an_error_and_not_a_skip(monkeypatch, tmp_path):
    monkeypatch.setenv(chromium.SETTING, str(tmp_path / "nothing"))
    with pytest.raises(workspace.BuildError, match="not a program"):
        chromium.chromium()


def test_builds_that_run_together_do_each_job_once(monkeypatch, tmp_path):
    monkeypatch.setattr(workspace, "CACHE", tmp_path)
    jobs = []

    def job():
        jobs.append(subprocess.check_output([sys.executable, "-c", "print(end='done')"]))
        return jobs[-1]

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: workspace.cached("job", "key", job), range(4)))
    assert (results, len(jobs)) == ([b"done"] * 4, 1)


@pytest.mark.builds
def test_serve_prints_an_address_that_has_the_app(tmp_path):
    command = [sys.executable, ROOT / "build.py", "serve", "--port=0", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]
            assert b'data-state="loading"' in get(int(port), "/").read()
        finally:
            server.terminate()


def test_a_folder_of_other_files_is_never_written_to(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(SiteError, match="holds other files"):
        write_site(SMALL_SITE, tmp_path)
    assert read_site(tmp_path) == {"index.html": b"Mine"}


def test_writing_again_removes_old_assets_and_nothing_else(tmp_path):
    write_site(SMALL_SITE, tmp_path)
    (tmp_path / "CNAME").write_text("example.org")
    write_site({"index.html": b"Two", "assets/app-2.pack": b"2"}, tmp_path)
    assert read_site(tmp_path).keys() == {"CNAME", "index.html", "assets/app-2.pack"}
    assert not (tmp_path / "assets" / "a-1").exists()


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET", path, headers={"Connection": "close", **named})
    return connection.getresponse()


@pytest.fixture
def port(tmp_path):
    (tmp_path / "private.txt").write_text("Beside the site")
    write_site(SMALL_SITE, tmp_path / "site")
    with running(SiteServer(tmp_path / "site")) as server:
        yield server.server_port


def test_assets_are_compressed_typed_and_cached_for_good(port):
    response = get(port, "/assets/a-1/b.wasm", Accept_Encoding="gzip, br")
    assert gzip.decompress(response.read()) == b"wasm"
    assert response.headers["Content-Type"] == "application/wasm"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "immutable" in response.headers["Cache-Control"]


def test_the_page_is_revalidated_and_follows_a_rebuild(port, tmp_path):
    first = get(port, "/?from=wiki")
    assert (first.read(), first.headers["Cache-Control"]) == (b"<p>One", "no-cache")
    assert get(port, "/", If_None_Match=first.headers["ETag"]).status == 304
    write_site(SMALL_SITE | {"index.html": b"<p>Two"}, tmp_path / "site")
    assert get(port, "/", If_None_Match=first.headers["ETag"]).read() == b"<p>Two"


@pytest.mark.parametrize(
    "path", ["/nothing", "/assets", "/assets/", "/../private.txt", "/%2e%2e/private.txt", "/%00"]
)
def test_only_the_sites_files_are_served(port, path):
    assert get(port, path).status == 404


def test_a_busy_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SiteError, match="--port"):
        serve(tmp_path, port=taken.getsockname()[1])


def test_no_style_makes_the_browser_restyle_the_whole_page_at_a_tap(built_site):
    """Chromium restyles all that is inside an element with `:has()` if more selector follows."""
    [path] = built_site.glob("assets/app-*.css")
    css = path.read_text("utf-8")
    while (flatter := re.sub(r"\([^()]*\)", "", css)) != css:
        css = flatter
    anchors = re.findall(r"([^\s{},>+~]*):has[^\s{},>+~]*[\s>+~]", css)
    large = r"html|:root|body|main|\.(?:[\w-]*(?:page|sidebar)|sheet|table|seating|cards)(?![\w-])"
    assert anchors
    assert [anchor for anchor in anchors if re.search(large, anchor)] == []
