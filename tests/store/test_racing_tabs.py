"""Tabs whose writes reach each other late, as Chromium's do."""

from collections import Counter, deque
from random import Random

import pytest

from driver import Store
from wherewithal.engine.model.character import Character
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import MemoryStorage

LOSE_STRAIN = {"do": "adjust_strain", "amount": -1, "game": "meat-space", "who": "a"}


class Cache(MemoryStorage):
    """A tab's view. It ignores others' writes to a key while its own, later one is on its way."""

    def __init__(self, texts, caches):
        super().__init__()
        self.texts, self.caches, self.inbox, self.pending = dict(texts), caches, deque(), Counter()
        caches.append(self)

    def _send(self, key):
        self.pending[key] += 1
        for cache in self.caches:
            cache.inbox.append((self, key, self.texts.get(key)))

    def set(self, key, text):
        super().set(key, text)
        self._send(key)

    def remove(self, key):
        super().remove(key)
        self._send(key)

    def hear(self, count):
        for _ in range(min(count, len(self.inbox))):
            sender, key, text = self.inbox.popleft()
            if sender is self:
                self.pending[key] -= 1
            elif not self.pending[key]:
                super().remove(key) if text is None else super().set(key, text)


@pytest.mark.parametrize("tabs", [2, 3])
@pytest.mark.parametrize("deafness", [0, 0.8, 0.98])
def test_every_tap_counts_once_however_late_the_tabs_hear_of_each_other(tabs, deafness):
    chance, caches, start = Random(1), [], Store()
    Repository(start).save([Record("a", Character("Ada", {"meat-space": {"strain": 999}}))])
    dispatchers = [
        Dispatcher(Repository(Cache(start.texts, caches), lambda: 0)) for _ in range(tabs)
    ]
    for _ in range(60):
        for dispatcher in dispatchers:
            dispatcher.play(dispatcher.move(LOSE_STRAIN))
        for cache, dispatcher in zip(caches, dispatchers, strict=True):
            if chance.random() >= deafness:
                cache.hear(chance.choice([len(cache.inbox), chance.randint(0, len(cache.inbox))]))
                dispatcher.catch_up()
    while any(cache.inbox for cache in caches):
        for cache, dispatcher in zip(caches, dispatchers, strict=True):
            cache.hear(len(cache.inbox))
            dispatcher.recover()
    for dispatcher in dispatchers:
        assert dispatcher.repo.get("a").value.sheet("meat-space").strain == 999 - 60 * tabs
        assert sum(1 for _ in dispatcher.repo.entries("a")) == 60 * tabs


def test_another_tabs_move_is_parsed_once_however_often_it_is_looked_at():
    storage = Store()
    Repository(storage).save([Record("a", Character("Ada", {"meat-space": {"strain": 9}}))])
    playing, watching = Dispatcher(Repository(storage)), Dispatcher(Repository(storage))
    playing.play(playing.move(LOSE_STRAIN))
    [first], [again] = watching.journal.others(), watching.journal.others()
    assert first is again
