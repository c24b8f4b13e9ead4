"""Kodranni's sheet where room is short, in the widest of the common fonts."""

from playwright.sync_api import expect

from browser.seats import LOADED, SAMPLES, open_with
from browser.steps import PHONE, control, go, out_of_reach, tap

LONGEST = {name: {"rating": 1} for name in ("Investigation", "Handcrafting", "Negotiation")}
SET_FONT = "document.body.style.fontFamily = 'DejaVu Sans'"
# Words that are broken over two lines, run into their rating, or leave their button.
CRAMPED = """() => [...document.querySelectorAll(".sheet button")].flatMap((button) => {
  const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT), found = [];
  const rating = button.querySelector(":scope > span + b")?.getBoundingClientRect();
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const [box, broken] = range.getClientRects(), middle = box && box.top + box.height / 2;
      const hits = box && rating && middle > rating.top && middle < rating.bottom
        && box.left < rating.left && box.right > rating.left - 1;
      if (broken || hits || box?.right > button.getBoundingClientRect().right) found.push(word);
    }
  }
  return found;
})"""


def test_no_name_breaks_or_runs_into_its_rating(page):
    few = {**SAMPLES["kodranni"][1], "skills": LONGEST}
    many = {**LOADED["kodranni"], "skills": LOADED["kodranni"]["skills"] | LONGEST}
    open_with(page, "", {"few": ("kodranni", few), "many": ("kodranni", many)})
    page.evaluate(SET_FONT)
    cramped = {}
    for who in ("few", "many"):
        go(page, f"character={who}")
        expect(page.get_by_role("heading", level=1)).to_have_text(who)
        for width in (320, 360, 390, 520, 740, 820, 1024, 1180):
            page.set_viewport_size({"width": width, "height": 800})
            cramped[who, width] = page.evaluate(CRAMPED)
    assert {at: words for at, words in cramped.items() if words} == {}


def test_on_a_phone_the_harm_button_and_the_notice_of_dying_are_in_view(new_context):
    page = new_context(viewport=PHONE, is_mobile=True).new_page()
    sheet = {**SAMPLES["kodranni"][1], "harm": {"crushed": 2}}
    open_with(page, "character=Ase", dict.fromkeys(["Ase", "Bo"], ("kodranni", sheet)))
    tap(page, "Physical dice", "Scouting", "Echo: Keep", "Roll with 2 Exertion", *[1] * 7, 13)
    assert not out_of_reach(control(page, "Take Harm…"))
    tap(page, "Take Harm…", "Raise Crushed")
    expect(page.locator("dialog .banner")).to_be_in_viewport(ratio=1)

    tap(page, "Stabilise", "Close")
    go(page, "table")
    tap(page, "Opposed roll", "Roll both", 1, 13, 8, 7)
    assert not out_of_reach(page.locator(".dock .result > .row button"))
