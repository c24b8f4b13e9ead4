"""Where the browser really puts the numbers that follow a right-to-left name."""

from browser.seats import card, open_with
from browser.steps import tap

NAMES = {"a": "שרה", "b": "\u202eAda"}
# Our own words and numbers, in the order that they are read and in the order that they are seen.
ORDERS = """(element) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    for (const { 0: text, index } of walker.currentNode.data.matchAll(/[A-Za-z0-9→]|[א-ת]+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + text.length);
      const { left, top, height } = range.getBoundingClientRect();
      if (height) found.push({ text, left, middle: top + height / 2 });
    }
  }
  const seen = found.toSorted((a, b) =>
    Math.abs(a.middle - b.middle) > 7 ? a.middle - b.middle : a.left - b.left);
  return [found, seen].map((order) => order.map(({ text }) => text).join(""));
}"""


def test_names_scramble_no_numbers_in_results_the_log_cards_or_titles(page):
    open_with(page, "table", dict.fromkeys(NAMES, ("meteor", {"hp": 4})), NAMES)
    checked = []

    def check(selector):
        for element in page.locator(selector).all():
            read, seen = element.evaluate(ORDERS)
            assert seen == read
            checked.append(read)

    for name in NAMES.values():
        tap(page, "Lower HP", within=card(page, name))
        check(".result h2, .result p, .log li p, .card h3")
    tap(page, "Menu", "Add a note")
    page.locator("dialog :is(input, textarea)").first.fill("שרה 12 → 7, דוד 5 \u202e34")
    tap(page, "Add to the log")
    check(".result h2, .log li p")
    tap(page, "Options for \u202eAda")
    check("dialog h2")
    assert {"Ada", "שרה12→7דוד534"} <= set(checked)
