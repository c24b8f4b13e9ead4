"""Accessibility checks for the screen that is showing, and a tour of a page's dialogs."""

import json
import re

from browser.steps import LANDSCAPE, PHONE, in_front
from paths import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# The narrowest phone, the tablet at 200% zoom, and the tablet.
SIZES = ({"width": 320, "height": 640}, {"width": 590, "height": 410}, LANDSCAPE)

VIOLATIONS = """async (rules) => {
  const found = await axe.run(document.querySelector("dialog:modal") ?? document, {
    resultTypes: ["violations"], preload: false, ...(rules && { runOnly: rules }),
  });
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
LAYOUT = """() => {
  const faults = [];
  const front = document.querySelector("dialog") ?? document.documentElement;
  for (const box of [front, ...front.querySelectorAll(".dock, .panel, .card, button")]) {
    if (box.scrollWidth > box.clientWidth + (box === front ? 0 : 4)) {
      const words = box.textContent.trim().slice(0, 30);
      faults.push(`too wide: ${box.tagName}.${box.className} ${words}`);
    }
  }
  for (const control of front.querySelectorAll("button, a, input, select, textarea")) {
    const { width, height } = control.getBoundingClientRect();
    if (width && Math.min(width, height) < 43.9) {
      faults.push(`${width}×${height}: ${control.outerHTML.slice(0, 120)}`);
    }
  }
  for (const button of front.querySelectorAll("[data-warning]")) {
    const badge = getComputedStyle(button, "::after"), label = new Range();
    label.selectNodeContents(button);
    const [box, inside] = [button, label].map((each) => each.getBoundingClientRect());
    const foot = box.top + button.clientTop + parseFloat(badge.top) + parseFloat(badge.height);
    // A line's box may start a little above its letters.
    if (box.width && foot > inside.top + 2) faults.push(`under its badge: ${button.textContent}`);
  }
  return faults;
}"""
# Each control in turn takes the focus, as with Tab, and must then be in sight.
FOCUS = """() => {
  const front = document.querySelector("dialog:modal") ?? document;
  const [before, x, y] = [document.activeElement, scrollX, scrollY];
  const controls = [...front.querySelectorAll("[data-do], button, a, input, select, textarea")];
  const faults = controls.filter((each) => each.checkVisibility({ visibilityProperty: true }))
    // The arrow keys do the work of a number field's − and +.
    .filter((each) => !each.matches(":disabled, [data-step]"))
    .flatMap((control) => {
      control.focus();
      const name = control.ariaLabel ?? control.textContent.slice(0, 40);
      if (control.tabIndex < 0 || document.activeElement !== control) return `no Tab stop: ${name}`;
      const box = control.getBoundingClientRect();
      const shows = [box.top + 4, box.top + box.height / 2, box.bottom - 4].some((y) =>
        [box.left + 4, box.right - 4, box.left + box.width / 2]
          .some((x) => control.contains(document.elementFromPoint(x, y))));
      return shows ? [] : `hidden while it has the focus: ${name}`;
    });
  before.focus();
  scrollTo(x, y);
  return faults;
}"""
# Words of ordinary length that are split over two lines, on the page or in its widgets.
BROKEN_WORDS = r"""() => {
  const widgets = [...document.querySelectorAll("wherewithal-widget")];
  const broken = [], range = new Range();
  for (const root of [document.body, ...widgets.map((each) => each.shadowRoot)]) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (text.parentElement.closest(".visually-hidden")) continue;
      for (const { 0: word, index } of text.data.matchAll(/\b[a-z]{2,14}\b/gi)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const parts = [...range.getClientRects()].filter(({ width }) => width);
        if (new Set(parts.map(({ top }) => Math.round(top))).size > 1) broken.push(word);
      }
    }
  }
  return broken;
}"""
TEXT_SIZE = "(size) => void (document.documentElement.style.fontSize = size)"
OPENERS = """(front) => [...front.querySelectorAll('[data-do^=\\'{"open":\\']')]
  .filter((button) => !button.ariaDisabled)
  .map((button) => button.dataset.do)"""


def load_axe(page):
    # The Content-Security-Policy would refuse a script tag.
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.emulate_media(reduced_motion="reduce")


def axe_faults(page):
    page.emulate_media(color_scheme="light")
    faults = page.evaluate(VIOLATIONS, None)
    # Only colours differ in the dark.
    page.emulate_media(color_scheme="dark")
    return faults + page.evaluate(VIOLATIONS, ["color-contrast", "link-in-text-block"])


def layout_faults(page):
    faults = []
    for size in SIZES:
        page.set_viewport_size(size)
        faults += [f"at {size['width']} px, {fault}" for fault in page.evaluate(LAYOUT)]
    return faults


def phone_faults(page):
    """On a phone with a keyboard, and then with its text twice as large."""
    page.set_viewport_size(PHONE)
    faults = page.evaluate(FOCUS)
    page.evaluate(TEXT_SIZE, "200%")
    faults += [
        f"with large text, {fault}" for fault in page.evaluate(LAYOUT) + page.evaluate(FOCUS)
    ]
    page.evaluate(TEXT_SIZE, "")
    return faults


def dialogs(page, seen, path=()):
    """Open each dialog that is not yet in `seen`, nested ones too, and yield its name."""
    for action in in_front(page).evaluate(OPENERS):
        opened = json.loads(action)
        # Help differs only in its words.
        name = re.sub(r"(help):.*", r"\1", opened["open"]) + opened.get("args", {}).get("game", "")
        if name in seen:
            continue
        seen.add(name)
        for step in (*path, action):
            page.evaluate(
                """([step, isFirst]) => {
                  if (isFirst) document.querySelector('dialog [aria-label="Close"]')?.click();
                  const front = document.querySelector("dialog") ?? document;
                  [...front.querySelectorAll("button")].find((b) => b.dataset.do === step).click();
                }""",
                [step, step == (*path, action)[0]],
            )
        yield name
        yield from dialogs(page, seen, (*path, action))
    if not path:
        page.keyboard.press("Escape")
