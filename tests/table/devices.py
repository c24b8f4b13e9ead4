"""The app with no browser: a store of a given size, and tabs that share it."""

import json
from html import unescape
from itertools import count

from hosting import FakeHost
from wherewithal.app.app import App
from wherewithal.table.shelf import Shelf
from wherewithal.table.storage import MemoryStorage, StorageError

# The smallest that browsers give.
QUOTA = 2_500_000
LOSE_HP = {"do": "adjust", "track": "hp", "amount": -1, "game": "meteor"}
ADD_ROPE = {"do": "add_item", "name": "Rope", "game": "meteor"}

_clock = count(1_800_000_000_000, 1_000)


class Store(MemoryStorage):
    """Counts keys and texts against a quota, and lets a text shrink, as browsers do."""

    def __init__(self, quota=QUOTA):
        super().__init__()
        self.quota, self.scans = quota, 0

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
        self.quota = self.used + room


class Tab(App):
    """Draws after every tap, as the page does, and lets no unexpected error pass."""

    def __init__(self, store=None, fragment=""):
        self.store = store or Store()
        super().__init__(FakeHost(self.store, is_bare=True), Shelf(self.store, _clock.__next__))
        self.go(fragment)
        self.render()

    def apologise(self, error):
        raise error

    def tap(self, action, **arguments):
        self.handle({**({"ui": action} if isinstance(action, str) else action), **arguments})
        self.render()
        return self

    @property
    def text(self):
        return unescape(self.render())

    @property
    def record(self):
        return self.page.subject()

    @property
    def sheet(self):
        return next(iter(self.record.value.sheets.values()))

    @property
    def log(self):
        return [entry.headline for _, entry in self.page.lines()]

    @property
    def names(self):
        return sorted(each.name for each in self.shelf.summaries() if not each.deleted)

    def reloaded(self):
        return Tab(self.store, self.fragment)

    def create(self, name="Ada", game="meteor", **values):
        return self.tap("create", name=name, game=game, values=values)

    def backup(self):
        return self.tap("back_up").host.files[-1].encode()

    def link(self):
        return self.tap("copy_link").host.copied[-1]

    def pick(self, data):
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        return self.tap("read_file", name="backup.json", size=len(data), data=data)

    def restore(self, data, choice="add"):
        self.pick(data)
        return self.tap("take_in", choices={parcel.id: choice for parcel in self.held})
