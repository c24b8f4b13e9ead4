"""What stands in for the browser in the tests that have none."""

from wherewithal.app.host import Abilities
from wherewithal.table.storage import MemoryStorage


class FakeHost:
    address = "https://example.org/wherewithal/"

    def __init__(self, storage=None, *, is_bare=False):
        """A bare host has loaded no library, and can neither share nor stay awake."""
        self.storage = storage or MemoryStorage()
        self.abilities = Abilities(can_share=not is_bare, can_stay_awake=not is_bare)
        self.downloads, self.copied = [], []
        self._is_bare = is_bare

    @property
    def files(self):
        return [text for _name, text in self.downloads]

    def has(self, library):
        return not self._is_bare

    def download(self, name, text):
        self.downloads.append((name, text))

    def copy(self, text):
        self.copied.append(text)

    def share(self, title, link): ...

    def print(self): ...

    def update(self): ...
