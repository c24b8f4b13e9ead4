"""The app with no browser. Its HTML is parsed, and its controls send what dom/events.js would."""

import json
from html import unescape
from itertools import count

from selectolax.lexbor import LexborHTMLParser

from sync.channels import FakeChannel
from wherewithal.dice import RefusedError
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.characters import write_notes
from wherewithal.games import meteor
from wherewithal.pages.backups import imports
from wherewithal.schema import InvalidError
from wherewithal.store.database import MemoryDatabase
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import CAPACITY, MemoryStorage, StorageError
from wherewithal.sync.ui.share import copy_link
from wherewithal.ui.kit.taps import Tap, do
from wherewithal.ui.shell import notices
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.host import Abilities
from wherewithal.ui.shell.idle_tasks import run_idle_tasks

LOSE_HP = do(meteor.adjust, "hp", -1)
ADD_ROPE = do(meteor.add_item, "Rope")
SAVE = do(meteor.save, "body")

_clock = count(1_800_000_000_000, 100)


class Store(MemoryStorage):
    """Counts keys and texts against a quota, and lets a text shrink, as browsers do."""

    def __init__(self, texts=(), quota=CAPACITY, database=None):
        super().__init__()
        self.database = database or MemoryDatabase()
        self.texts, self.quota, self.scans = dict(texts), quota, 0

    @property
    def used(self):
        return sum(map(len, self.texts)) + sum(map(len, self.texts.values()))

    def set(self, key, text):
        growth = len(text) - (len(self.texts[key]) if key in self.texts else -len(key))
        if not self.is_available or (growth > 0 and self.used + growth > self.quota):
            raise StorageError(key)
        super().set(key, text)

    def keys(self, prefix):
        self.scans += 1
        return super().keys(prefix)

    def fill(self, *, room=0):
        """Lowers the quota so that only `room` more characters fit."""
        self.quota = self.used + room


class FakeHost:
    """Stands in for the browser, and records what the app downloads, copies and opens."""

    address = "https://example.org/wherewithal/"

    def __init__(self, storage=None):
        self.storage = storage or Store()
        self.abilities = Abilities(can_share=True, can_stay_awake=True)
        self.downloads, self.copied, self.tabs = [], [], []

    @property
    def files(self):
        return [text for _name, text in self.downloads]

    def has(self, library):
        return True

    def download(self, name, text, heard):
        self.downloads.append((name, text))
        heard("saved")

    def in_slices(self, steps):
        list(steps)
        return False

    def connect(self, offer, heard):
        return FakeChannel(offer, heard)

    def copy(self, text):
        self.copied.append(text)

    def open_tab(self, fragment, text):
        self.tabs.append((fragment, text))
        return True

    def share(self, title, link): ...

    def print(self): ...

    def update(self): ...


def text_of(node):
    return " ".join(node.text().split())


def name_of(node):
    return node.attributes.get("aria-label") or text_of(node)


def place_of(node):
    """Returns the card, form and embedded widget that a node is in, as dom/events.js finds them."""
    place = {}
    while node and node.is_element_node:
        for key in ("who", "form", "guest"):
            if f"data-{key}" in node.attributes:
                place.setdefault(key, node.attributes[f"data-{key}"] or "")
        node = node.parent
    return place


def message_of(button):
    """The arguments of `App.handle` for a tap."""
    return json.loads(button.attributes["data-do"]), place_of(button)


def raw_for(control, value):
    """Returns the text that the browser would send for a control that holds `value`."""
    if control.tag == "select" or control.attributes.get("type") in ("radio", "checkbox"):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, list):
        return "\n".join(value)
    return "" if value is None else str(value)


class Tab(App):
    """One browser tab. It draws after every tap, as the page does, but gets no storage events.

    An error that a player would see as "Something went wrong" fails the test.
    """

    is_strict = True

    def __init__(self, fragment="", store=None, clock=_clock.__next__, **abilities):
        self.store = store or Store()
        repo = Repository(self.store, clock, self.store.database)
        super().__init__(FakeHost(self.store), Dispatcher(repo))
        self.host.abilities = self.host.abilities._replace(**abilities)
        self.start(fragment)
        self.render()

    def complain(self, error):
        if self.is_strict and not isinstance(error, RefusedError | InvalidError):
            raise error
        super().complain(error)

    def reloaded(self):
        return Tab(self.fragment, self.store)

    def idle(self):
        """Runs what the app does when nobody has tapped for a moment."""
        run_idle_tasks(self, is_first=True)
        return self

    def at(self, fragment):
        self.go(fragment)
        return self

    @property
    def root(self):
        return LexborHTMLParser(self.render()).body

    @property
    def front(self):
        """The open dialog, or else the page."""
        root = self.root
        return root.css_first("dialog") or root

    @property
    def shown(self):
        return text_of(self.front)

    @property
    def text(self):
        return unescape(self.render())

    def part(self, key):
        """Returns the text of the element with this `data-key`."""
        return text_of(self.root.css_first(f'[data-key="{key}"]'))

    def buttons(self):
        return self.front.css("button[data-do]:not([aria-disabled])")

    def field(self, name):
        """What a text or number field holds."""
        control = self.front.css_first(f'[name="{name}"]')
        return control.text() if control.tag == "textarea" else control.attributes["value"] or ""

    def type(self, typed):
        """Fill fields, by name, one after another."""
        for name, value in typed.items():
            control = self.front.css_first(f'[name="{name}"]')
            assert control, f"There is no field {name}"
            self.handle({"typed": name, "raw": raw_for(control, value)}, place_of(control))
        return self

    def enter(self):
        form = self.front.css_first("form[data-enter]")
        self.handle(json.loads(form.attributes["data-enter"]), place_of(form))
        return self

    def tap(self, *taps, typed=None, who=None):
        """Tap each in turn: a button's name, its first words, or a `Tap`.

        `typed` fills the form before the last. `who` looks only on that member's card.
        """
        for number, each in enumerate(taps, 1):
            self.type(typed if typed and number == len(taps) else {})
            if isinstance(each, Tap):
                self.handle(each.data, {"who": who} if who else {})
                self.render()
                continue
            found = [b for b in self.buttons() if not who or place_of(b).get("who") == who]
            exact = [button for button in found if name_of(button) == str(each)]
            found = exact or [button for button in found if name_of(button).startswith(str(each))]
            assert found, f"There is no button {each} in: {self.shown}"
            self.handle(*message_of(found[0]))
        return self

    @property
    def record(self):
        return self.page.subject()

    @property
    def own_sheet(self):
        return self.sheet_of(self.record.id)

    def sheet_of(self, who):
        character = self.dispatcher.table(self.page.campaign).character(who)
        return next(iter(character.sheets.values()))

    @property
    def log(self):
        return [line.entry.headline for line in self.page.log()]

    @property
    def names(self):
        return sorted(each.name for each in self.repo.summaries() if not each.deleted)

    def create(self, name="Ada", game="meteor", **values):
        self.begin(Character(name, {game: values}), None)
        return self

    def write(self, notes):
        """Sets the notes of the page's character."""
        return self.tap(do(write_notes, self.record.id, notes))

    def backup(self):
        return self.tap(notices.back_up()).host.files[-1].encode()

    def link(self):
        return self.tap(copy_link(with_notes=True)).host.copied[-1]

    def pick_file(self, data):
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        imports.read_file(self, "backup.json", len(data), data)
        self.render()
        return self

    def restore(self, data, choice="add"):
        self.pick_file(data)
        return self.tap(
            imports.import_records({imported.id: choice for imported in self.held.incoming})
        )


def with_characters(fragment, **sheets):
    """Each keyword is a name, and also the id, of a (game, sheet) seated at the table."""
    return seated(fragment, {name: Character(name, dict([each])) for name, each in sheets.items()})


def seated(fragment, characters):
    """Opens a tab on a store where these characters, by id, are seated at the table."""
    repo = Repository(store := Store())
    values = {**characters, FIRST_CAMPAIGN: Campaign(tuple(characters))}
    repo.save([Record(key, value, 1_800_000_000_000) for key, value in values.items()])
    return Tab(fragment, store)
