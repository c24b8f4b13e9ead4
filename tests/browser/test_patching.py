"""static/js/patching.js by itself, on a blank page."""

from random import Random

import pytest

from tools.bundle import bundle

TAGS = ("div", "section", "span")
HELPERS = """
globalThis.root = document.body.appendChild(document.createElement("main"));
globalThis.plan = (html) => {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    return patching.planPatch(root, content);
};
"""


@pytest.fixture
def blank(page):
    script = bundle("js/patching.js", "--global-name=patching").decode()
    page.add_script_tag(content=script + HELPERS)
    return page


def show(page, html):
    page.evaluate("(html) => void plan(html)()", html)


def tree(chance, ids, depth=4):
    """Each of `ids` is used once at most, and always on the same kind of element."""
    parts = []
    for _ in range(chance.randrange(5) if depth else 0):
        if chance.random() < 0.3:
            parts.append(chance.choice("xyz"))
            continue
        number = ids.pop() if ids and chance.random() < 0.3 else None
        tag = chance.choice(TAGS) if number is None else TAGS[number % len(TAGS)]
        own = "" if number is None else f' id="n{number}"'
        look = chance.choice(("", ' class="a"', ' class="b" title=""'))
        parts.append(f"<{tag}{own}{look}>{tree(chance, ids, depth - 1)}</{tag}>")
    return "".join(parts)


def test_any_page_becomes_any_other_and_what_has_an_id_stays_the_same_element(blank):
    chance = Random(1)
    pages = [tree(chance, chance.sample(range(9), 9)) for _ in range(1_000)]
    faults, survivors = blank.evaluate(
        """(pages) => {
            let survivors = 0;
            const faults = pages.filter((html) => {
                const [had, shown] = [[...root.querySelectorAll("[id]")], root.innerHTML];
                const patch = plan(html);
                if (root.innerHTML !== shown) return true;
                patch();
                const wanted = Object.assign(root.cloneNode(), { innerHTML: html });
                const staying = had.filter(({ id }) => html.includes(`"${id}"`));
                survivors += staying.length;
                return !root.isEqualNode(wanted) || staying.some((each) => !each.isConnected);
            });
            return [faults, survivors];
        }""",
        pages,
    )
    assert faults == []
    assert survivors > 500


FIELD = '<input id="name" value="Sunniva">'


@pytest.mark.parametrize(
    ("after", "blurs"),
    [
        (f"<div>Too long</div><div>{FIELD}</div><p></p>", 0),
        (f"<p></p><div><b>Name</b>{FIELD}</div>", 0),
        (f"<section><div>{FIELD}</div></section>", 1),
    ],
)
def test_a_field_keeps_its_focus_and_caret_whatever_changes_around_it(blank, after, blurs):
    show(blank, f"<form><div>{FIELD}</div><p></p></form>")
    blank.locator("input").press("Home")
    blank.keyboard.press("ArrowRight")
    blank.evaluate("globalThis.again = 0; root.addEventListener('focusin', () => again++)")
    show(blank, f"<form>{after}</form>")
    found = blank.evaluate("[document.activeElement.id, document.activeElement.selectionStart]")
    assert found == ["name", 1]
    assert blank.evaluate("again") == blurs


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


def test_a_kept_element_is_left_whole_wherever_it_goes(blank):
    show(blank, '<div><p id="log">Rolled <b>4</b></p></div>')
    show(blank, '<section><span><p id="log" data-kept></p></span></section>')
    assert blank.inner_html("main") == (
        '<section><span><p id="log">Rolled <b>4</b></p></span></section>'
    )
