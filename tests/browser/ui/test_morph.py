"""static/js/dom/morph.js by itself, on a blank page."""

import pytest

from tools.bundle import bundle

HELPERS = """
globalThis.root = document.body.appendChild(document.createElement("main"));
globalThis.show = (html) => {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    return patching.morph(root, content);
};
"""


@pytest.fixture
def blank(page):
    script = bundle("js/dom/morph.js", "--global-name=patching").decode()
    page.add_script_tag(content=script + HELPERS)
    return page


def show(page, html):
    page.evaluate("(html) => void show(html)", html)


FIELD = '<input id="name" value="Sunniva">'


@pytest.mark.parametrize(
    "after",
    [
        f"<div>Too long</div><div>{FIELD}</div><p></p>",
        f"<p></p><div><b>Name</b>{FIELD}</div>",
        f"<section><div>{FIELD}</div></section>",
    ],
)
def test_a_field_keeps_its_focus_and_caret_whatever_changes_around_it(blank, after):
    show(blank, f"<form><div>{FIELD}</div><p></p></form>")
    blank.locator("input").press("Home")
    blank.keyboard.press("ArrowRight")
    blank.evaluate("globalThis.again = 0; root.addEventListener('focusin', () => again++)")
    show(blank, f"<form>{after}</form>")
    found = blank.evaluate("[document.activeElement.id, document.activeElement.selectionStart]")
    assert found == ["name", 1]
    assert blank.evaluate("again") == 0


def test_fields_show_what_the_html_says_though_it_is_unchanged(blank):
    form = """<form><input name="a" value="one"><textarea name="b">two</textarea>
        <select name="c"><option>no<option selected>yes</select><input name="d" type="checkbox">
        <input name="e" type="number"></form>"""
    show(blank, form)
    blank.fill("[name=a]", "other")
    blank.fill("textarea", "other")
    blank.select_option("select", "no")
    blank.check("[name=d]")
    blank.press("[name=e]", "-")
    show(blank, form)
    blank.keyboard.press("3")
    values = blank.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    assert values == {"a": "one", "b": "two", "c": "yes", "e": "-3"}
