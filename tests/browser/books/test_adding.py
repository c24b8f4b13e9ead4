"""What the library needs a browser for: IndexedDB, pasted web pages and a wiki's button."""

from playwright.sync_api import expect

from browser.audits import axe_faults, load_axe
from browser.steps import download, fill, go, open_app, reload, sees, tap, wait_until_ready

WEB_PAGE = """<h1>Cold Orbit <a href="#top">#</a></h1><p>See <a href="rules.html">the rules</a>.
<img src="missing.png" alt="A map"></p><h2>Rumours</h2>
<table><tr><td>d4<td>Rumour<tr><td>1-2<td rowspan=2>The <b>mate</b> | lies<tr><td>3
<tr><td>4<td><p>10<sup>3</sup> rats<p>below</table>"""
TABLE = """| d4 | Rumour |
| --- | --- |
| 1-2 | The **mate** \\| lies |
| 3 | The **mate** \\| lies |
| 4 | 10<sup>3</sup> rats<br>below |
"""
PASTE = """(box, html) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  return !box.dispatchEvent(event);
}"""


def test_a_pasted_page_is_stored_edited_and_found(page):
    load_axe(open_app(page, "books"))
    with page.expect_request_finished(lambda request: "/pasting-" in request.url):
        tap(page, "Paste a book")
    box = page.get_by_label("The book")
    filler = "<h2>Hall</h2>" + "<p>The corridor goes on.</p>" * 1_500
    page.wait_for_function(
        f"([box, html]) => ({PASTE})(box, html)", arg=[box.element_handle(), WEB_PAGE + filler]
    )
    tap(page, "Preview")
    sees(page, "1 table to roll")
    assert axe_faults(page) == []
    tap(page, "Add the book")
    go(page, "books")
    tap(page, "More: Cold Orbit", "Edit the whole text")
    page.keyboard.press("Control+End")
    page.keyboard.type("A hatch.")
    reload(page)
    load_axe(page)
    assert axe_faults(page) == []
    text = download(page, "More: Cold Orbit", "Download as .md").decode()
    assert text.startswith("# Cold Orbit\n\nSee [the rules](rules.html). A map\n\n## Rumours")
    assert (TABLE in text, text.endswith("goes on.\nA hatch.")) == (True, True)
    tap(page, "Search")
    fill(page, Search_for="hatch")
    expect(page.locator("dialog summary").first).to_have_text("Hall Cold Orbit")
    fill(page, Search_for="myths")
    expect(page.locator("dialog summary").first).to_contain_text("Kodranni rules")
    assert axe_faults(page) == []


def test_a_wiki_page_that_asks_for_it_adds_itself_to_the_books(page, site, serve, tmp_path):
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    script = f'<script src="{site}embed.js?book=main&dice=main"></script>'
    body = f"<nav>Menu</nav><main>{WEB_PAGE}<p>Take 2d6.</main>"
    (tmp_path / "index.html").write_text(head + script + body, "utf-8")
    page.goto(wiki := serve(tmp_path).url)
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Add to my books").click()
    app = opened.value
    app.wait_for_url(f"{site}#add-book=*")
    wait_until_ready(app)
    tap(app, "Add the book")
    go(app, "books")
    text = download(app, "More: Cold Orbit", "Download as .md").decode()
    links = f"[the rules]({wiki}rules.html). ![A map]({wiki}missing.png)"
    start = f"# Cold Orbit\n\nSee {links}\n\n## Rumours"
    assert text == f"{start}\n\n{TABLE}\nTake 2d6.\n"
