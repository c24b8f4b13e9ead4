"""The app with no browser: its HTML is parsed, and its buttons send what surface.js would."""

import json
from html.parser import HTMLParser

from hosting import FakeHost
from wherewithal.app.app import App
from wherewithal.table.changes import Change, commit
from wherewithal.table.character import Character
from wherewithal.table.formats import PARTY_ID
from wherewithal.table.party import Party
from wherewithal.table.record import Record

VOID = {"input", "hr", "br", "img"}


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, attributes, parent, []

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                if child.tag in tags:
                    yield child
                yield from child.all(*tags)

    def upwards(self):
        yield self
        if self.parent:
            yield from self.parent.upwards()

    @property
    def raw_text(self):
        return "".join(c if isinstance(c, str) else c.raw_text for c in self.children)

    @property
    def text(self):
        return " ".join(self.raw_text.split())

    @property
    def name(self):
        return self.attributes.get("aria-label") or self.text


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self._open = Element("", {}, None)
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self._open.children.append(element := Element(tag, dict(attrs), self._open))
        if tag not in VOID:
            self._open = element

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._open = self._open.parent

    def handle_data(self, data):
        self._open.children.append(data)


def value_of(control):
    """What a control holds. An empty one that is required gets something typed in."""
    given = control.attributes
    if control.tag == "select":
        options = list(control.all("option"))
        chosen = next((each for each in options if "selected" in each.attributes), options[0])
        return json.loads(chosen.attributes["value"])
    if given.get("type") == "checkbox":
        return "checked" in given
    if given.get("type") == "radio":
        return json.loads(given["value"])
    if given.get("type") == "number":
        return int(given["value"]) if given.get("value") else None
    text = control.raw_text[1:] if control.tag == "textarea" else given.get("value") or ""
    if "data-lines" in given:
        return text.splitlines()
    return text or ("Zoë 🚀" if "required" in given else None if "data-optional" in given else "")


def fields_of(form, typed):
    held = [
        (each.attributes["name"], value_of(each))
        for each in form.all("input", "select", "textarea")
        if "name" in each.attributes
        and (each.attributes.get("type") != "radio" or "checked" in each.attributes)
    ]
    if unknown := typed.keys() - dict(held).keys():
        raise LookupError(f"The form has no field {unknown}")
    if "data-changes" in form.attributes and typed:
        return list(typed.items())
    return [(name, typed.get(name, value)) for name, value in held]


def message_of(button, typed=None):
    """The arguments of `App.handle` for a tap."""
    around = list(button.upwards())
    form = next((each for each in around if each.tag == "form"), None)
    sends_form = form and button.attributes["type"] == "submit"
    place = {
        key: each.attributes[f"data-{key}"]
        for each in reversed(around)
        for key in ("who", "game")
        if each.attributes.get(f"data-{key}")
    }
    fields = fields_of(form, typed or {}) if sends_form else []
    return json.loads(button.attributes["data-do"]), fields, place


class Screen:
    def __init__(self, fragment="", host=None):
        self.host = host or FakeHost()
        self.app = App(self.host)
        self.app.go(fragment)

    @property
    def front(self):
        """The open dialog, or else the page."""
        root = Document(self.app.render()).root
        return next(root.all("dialog"), root)

    def buttons(self):
        return [
            each
            for each in self.front.all("button")
            if "data-do" in each.attributes and "aria-disabled" not in each.attributes
        ]

    def tap(self, *names, typed=None, who=None):
        """Tap each in turn. `typed` fills the last one's form, by field name."""
        for name in names:
            found = [b for b in self.buttons() if not who or message_of(b)[2].get("who") == who]
            exact = [each for each in found if each.name == str(name)]
            button, *_ = exact or [each for each in found if each.name.startswith(str(name))]
            self.app.handle(*message_of(button, typed if name == names[-1] else None))
        return self

    def part(self, key):
        root = Document(self.app.render()).root
        found = root.all("section", "div")
        return next(each for each in found if each.attributes.get("data-key") == key).text

    def sheet(self, who=None):
        return next(iter(self.app.page.subject(who).value.sheets.values()))

    def reloaded(self):
        return Screen(self.app.fragment, self.host)


def with_characters(fragment, **sheets):
    """Each keyword is a name, and also the id, of a (game, sheet) seated at the table."""
    screen = Screen()
    values = {name: Character(name, {game: sheet}) for name, (game, sheet) in sheets.items()}
    for key, value in {**values, PARTY_ID: Party(tuple(values))}.items():
        commit(screen.app.shelf, [Change(Record(key, value), value, "Made")], can_undo=False)
    return Screen(fragment, screen.host)
