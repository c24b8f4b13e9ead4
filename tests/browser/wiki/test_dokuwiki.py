"""The builder's DokuWiki recipe, in Debian's DokuWiki on loopback: `build.py test-wiki`."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from browser.driving import open_app

DOKUWIKI = "/usr/share/dokuwiki"
DATA_FOLDERS = "pages attic media media_attic media_meta meta cache index locks tmp log"


@pytest.fixture
def wiki(tmp_path, allowed_urls):
    """A wiki with a conf/ and data/ of its own. Gives its address."""
    for name in DATA_FOLDERS.split():
        (tmp_path / "data" / name).mkdir(parents=True)
    (tmp_path / "conf").mkdir()
    settings = f"<?php $conf['savedir'] = '{tmp_path}/data'; $conf['updatecheck'] = 0;"
    (tmp_path / "conf" / "local.php").write_text(settings + " $conf['dnslookups'] = 0;")
    (tmp_path / "first.php").write_text(f"<?php define('DOKU_CONF', '{tmp_path}/conf/');")
    command = ["php", "-d", f"auto_prepend_file={tmp_path}/first.php", "-q", "-S", "127.0.0.1:0"]
    with subprocess.Popen([*command, "-t", DOKUWIKI], stderr=subprocess.PIPE, text=True) as php:
        address = re.search(r"http://[\d.:]+", php.stderr.readline())[0] + "/"
        allowed_urls.append(address)
        yield address
        php.terminate()


def test_a_recorded_example_and_a_tray_work_in_dokuwiki(page, wiki, tmp_path):
    open_app(page, "#builder")
    page.get_by_label("Widget", exact=True).select_option(label="Meat Space: Exhaustion")
    page.get_by_role("button", name="Record an example from here").tap()
    page.get_by_role("button", name="Move", exact=True).tap()
    page.get_by_role("button", name="Move", exact=True).tap()
    page.get_by_label("Note for step 2").fill("Twice | ]] **over** <b>")
    page.get_by_label("DokuWiki").check()
    set_up = page.get_by_label("Once, in conf/userscript.js").input_value()
    example = page.get_by_label("In the page").input_value()
    page.get_by_label("Widget", exact=True).select_option(label="Dice tray")
    tray = page.get_by_label("In the page").input_value()
    (tmp_path / "conf" / "userscript.js").write_text(set_up)
    text = f"====== Exhaustion ======\n\nAn example:\n\n{example}\n\nDice:\n\n{tray}\n"
    (tmp_path / "data" / "pages" / "start.txt").write_text(text)

    page.goto("about:blank")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{wiki}doku.php")
    first, second = (
        page.locator("wherewithal-widget").first,
        page.locator("wherewithal-widget").last,
    )
    expect(first.get_by_text("The starting sheet")).to_be_visible()
    assert not [url for url in requests if url.endswith((".wasm", ".pack"))]

    first.get_by_role("button", name="Next step").tap()
    first.get_by_role("button", name="Next step").tap()
    expect(first.locator(".guide")).to_contain_text("Twice | ]] **over** <b>", timeout=30_000)
    expect(first.locator(".guide")).to_contain_text("Exhaustion: Move resolves")
    # DokuWiki has single-key shortcuts, which typing in a widget must not set off.
    second.get_by_label("Dice notation").press_sequentially("3d1+2 fire")
    second.get_by_role("button", name="Roll", exact=True).tap()
    expect(second.locator(".total b")).to_have_text("5")
    assert page.url == f"{wiki}doku.php"
    page.screenshot(path=tmp_path / "dokuwiki.png", full_page=True)
