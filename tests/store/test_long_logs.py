"""A campaign's log is kept."""

import pytest

from driver import LOSE_HP, SAVE, Store, Tab, seated
from wherewithal.dice import seeded
from wherewithal.engine.model.character import sample
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.repository import Repository
from wherewithal.store.storage import CAPACITY, MemoryStorage
from wherewithal.ui.shell.sidebar.undo import undo

ENTRIES = 2_000
GAMES = dict(zip("abcdef", ["meteor", "kodranni", "meat-space"] * 2, strict=True))
ROLLS = [
    {"game": "meteor", "do": "save", "ability": "body"},
    {"game": "kodranni", "do": "roll", "foundation": "strength", "skill": "Archery"},
    {"game": "meat-space", "do": "start_turn"},
]


@pytest.fixture(scope="module")
def played():
    """Storage after 2,000 rounds of real rolls, a minute apart, each for everyone."""
    storage = MemoryStorage()
    storage.texts = seated("table", {key: sample(game) for key, game in GAMES.items()}).store.texts
    minutes = iter(range(1_800_000_000_000, 10**13, 20_011))
    dispatcher, dice = Dispatcher(Repository(storage, minutes.__next__)), seeded(1)
    for number in range(ENTRIES):
        step = {"do": "everyone", "steps": ROLLS, "title": f"Round {number}."}
        dispatcher.play(dispatcher.move(step, FIRST_CAMPAIGN), dice)
    return storage.texts


@pytest.mark.builds
@pytest.mark.slow
def test_six_characters_and_their_table_keep_2000_entries_each_in_half_of_storage(played):
    repo = Repository(store := Store(played))
    assert [sum(1 for _ in repo.entries(key)) for key in repo.ids()] == [ENTRIES] * 7
    assert store.used < CAPACITY / 2
    assert [each.headline for each in repo.entries(FIRST_CAMPAIGN, ["round", "1234."])] == [
        "Round 1234."
    ]


class Counting(Store):
    written = read = 0

    def get(self, key):
        text = super().get(key)
        self.read += len(text or "") * (":log:" in key)
        return text

    def set(self, key, text):
        self.written += len(text)
        super().set(key, text)


def test_a_tap_reads_no_old_entries_and_writes_no_more_as_the_log_grows():
    tab, written = Tab("", Counting()).create(), []
    for _ in range(3):
        tab.store.written = 0
        tab.tap(*[SAVE] * 120)
        written.append(tab.store.written)
    assert tab.store.read == 0
    assert written[2] < 1.05 * written[1]


def test_a_run_of_taps_on_one_stepper_is_one_entry_and_one_undo():
    tab = Tab().create(hp=6).tap("Lower HP", "Lower HP", "Lower HP")
    assert tab.log == ["HP −3 by hand", "Made by hand"]
    assert (tab.tap(undo()).own_sheet.hp, tab.log[0]) == (6, "HP −3 by hand")
    assert tab.tap(SAVE, LOSE_HP, "Raise HP").log[:2] == ["HP +1 by hand", "HP −1 by hand"]
