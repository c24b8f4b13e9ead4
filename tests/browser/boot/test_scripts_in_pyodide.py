"""The rules give the same answers in Pyodide, on the cut standard library, as on CPython."""

import json

import pytest
import segno

import wherewithal
from browser.steps import loader_url
from paths import TESTS
from ui.button_walk import PAGES, stored, walk
from wherewithal.games import meteor
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell.tray.tray import throw

SCRIPTS = sorted((TESTS / "scripts").glob("*.json"))


@pytest.fixture(scope="module")
def python(browser, built_site, site):
    """python(code, **names) is the value of the last line. One interpreter serves every test."""
    with browser.new_page() as page:
        page.goto(f"{site}licences.txt")
        interpreter = page.evaluate_handle(
            "async (url) => (await import(url)).startPython()", loader_url(built_site, site)
        )
        interpreter.evaluate("py => py.pyimport('wherewithal_host').load('markdown')")
        run = "(py, [code, names]) => py.runPythonAsync(code, { globals: py.toPy(names) })"
        yield lambda code, **names: interpreter.evaluate(run, [code, names])


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_plays_as_it_does_on_cpython(python, path):
    script = {"seed": 1} | json.loads(path.read_bytes())
    code = "import json, wherewithal; json.dumps(wherewithal.run(json.loads(text)))"
    steps = json.loads(python(code, text=json.dumps(script)))
    assert len(steps) == len(script["steps"])
    assert steps == json.loads(json.dumps(wherewithal.run(script)))


def test_every_module_of_the_app_can_be_imported(python):
    code = """
        import importlib, packs, wherewithal_host
        await wherewithal_host.load("icepool")
        await wherewithal_host.load("segno")
        await wherewithal_host.load("embed")
        paths = [p for p in packs.FILES if p.startswith("wherewithal") and p.endswith(".pyc")]
        names = [p.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".") for p in paths]
        " ".join(importlib.import_module(name).__name__ for name in names)
    """
    imported = python(code).split()
    assert "wherewithal.browser.page" in imported
    assert "wherewithal.site" not in imported


def test_long_work_frees_its_own_garbage_and_never_waits_for_a_walk_of_the_heap(python):
    code = """
        import asyncio, gc
        from wherewithal.browser import host

        kept, collections, over = [], [], asyncio.Future()

        def work():
            gc.callbacks.append(lambda phase, info: collections.append(info))
            for _ in range(30):
                kept.append([[] for _ in range(3000)])
                loop = []
                loop.append(loop)
                yield 0
            gc.callbacks.pop()

        host._SLICE_SECONDS = -1  # Each step is a slice, however fast the machine.
        gc.enable()
        assert host.BrowserHost(None, "", lambda tap: over.set_result(None)).in_slices(work())
        await over
        generations = {info["generation"] for info in collections}
        str([generations, any(info["collected"] for info in collections), gc.isenabled()])
    """
    assert python(code) == "[{0}, True, True]"


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_text_decodes_as_editors_save_it(python, codec):
    data = list("Zoë’s".encode(codec))
    assert python("bytes(data).decode(codec)", data=data, codec=codec) == "Zoë’s"


@pytest.mark.parametrize(
    ("mistake", "last_line"),
    [
        ("json.laods", "Did you mean: 'loads'?"),
        ("json.loads('{')", "(char 1)"),
        ("str(10 ** 10_000)", "to increase the limit"),
        ("int('9' * 4000) ** 40 // int('7' * 4000) ** 20 // 0", "division by zero"),
        ("import sqlite3", "sqlite3"),
    ],
)
def test_an_unexpected_error_can_be_reported(python, mistake, last_line):
    code = """
        import json, traceback
        try:
            exec(mistake)
        except Exception:
            report = traceback.format_exc()
        report
    """
    report = python(code, mistake=mistake)
    assert report.startswith("Traceback")
    assert last_line in report


def test_icepool_loads_on_demand_and_only_once(python):
    code = """
        import js, wherewithal_host
        await wherewithal_host.load("icepool")
        await wherewithal_host.load("icepool")
        fetched = [each.name for each in js.performance.getEntriesByType("resource")]
        from icepool import d
        best = d(6).pool(4).highest(3).sum()
        exploding = 3 @ d(6).explode(depth=1)
        f"{sum('icepool' in url for url in fetched)} {best.probability(18)} {exploding.mean()}"
    """
    assert python(code) == "1 7/432 49/4"


@pytest.mark.parametrize("text", ["https://example.org/#c=abc", "Zoë 🚀"])
def test_segno_loads_on_demand_and_draws_the_same_code(python, text):
    code = """
        import wherewithal_host
        await wherewithal_host.load("segno")
        import segno
        segno.make_qr(text).svg_inline()
    """
    assert python(code, text=text) == segno.make_qr(text).svg_inline()


# A missing module shows as "Something went wrong", which the app says of any unexpected error.
REPLAY = """
    import json, types, wherewithal_host
    from wherewithal.ui.shell.app import App
    from wherewithal.pages.backups.imports import read_file
    from wherewithal.ui.shell.host import Abilities
    from wherewithal.store.storage import MemoryStorage
    await wherewithal_host.load("icepool")
    await wherewithal_host.load("segno")

    class Host:
        address, abilities = "https://example.org/", Abilities()
        has = download = copy = share = print = update = lambda *_: True
        in_slices = lambda _, steps: list(steps) and False
        connect = lambda *_: types.SimpleNamespace(state="ready", description="v=0", close=list)

    said = []
    for fragment, path in json.loads(paths):
        host = Host()
        host.storage = MemoryStorage()
        host.storage.texts.update(json.loads(stored))
        app = App(host)
        app.go(fragment)
        for action, place in path:
            app.render()
            if "data" in action:
                read_file(app, "file", len(action["data"]), bytes(action["data"]))
            else:
                app.handle(action, place)
        app.render()
        said.append(app.notice.text if app.notice else "")
    json.dumps(said)
"""


def replay(python, paths):
    return json.loads(python(REPLAY, paths=json.dumps(paths), stored=json.dumps(stored())))


@pytest.mark.parametrize("fragment", PAGES)
def test_every_button_works_on_the_cut_standard_library(python, fragment):
    said = replay(python, [(fragment, each.path) for each in walk(fragment)])
    assert said
    assert not [text for text in said if "Something went wrong" in text]


BEGUN = b'{"wherewithal": '


def a_file(data):
    return {"data": list(data)}


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (a_file(b"\xff\xd8\xff"), "not a Wherewithal backup"),
        (a_file(BEGUN + b"\xff\xd8\xff"), "not Unicode text"),
        (a_file(BEGUN.decode().encode("utf-16")), "not valid JSON"),
        (a_file(BEGUN + b"[" * 5_000), "nested too deeply"),
        (a_file(BEGUN + b"9" * 5_000), "too many digits"),
        (a_file(b'{"wherewithal": "backup", "format": 9}'), "newer version"),
        (open_link("#share=1.AAAAAAAA").data, "damaged"),
        (throw("99999d99999", "").data, "limit"),
        (do(meteor.edit, {"armor": 9}).data, "from 0 to 3"),
    ],
)
def test_bad_input_is_explained_on_the_cut_standard_library(python, action, refusal):
    [said] = replay(python, [("character=calm-meteor", [(action, {})])])
    assert refusal in said
