"""An evening fits one chat message, and phones that never answer do not fill the tablet."""

import pytest

from sync.devices import CAMPAIGN
from sync.evenings import Evening
from wherewithal.games import TITLES
from wherewithal.store.transfer.links import MESSAGE_CHARACTERS
from wherewithal.sync.protocol import MAX_QUEUE
from wherewithal.sync.sending import followed_seats

ADDRESS = "https://example.github.io/wherewithal/#share="
# What one character's evening holds, on each side.
MOVES = 40


@pytest.mark.parametrize("game", TITLES)
def test_an_evenings_update_for_one_player_fits_one_message(game):
    evening = Evening(1, game, phones=1)
    phone = evening.phones["ada"]
    for device in (evening.tablet, phone):
        for _ in range(MOVES):
            evening.play(device, "ada")
    for code in (evening.tablet.update_for(["ada"]), phone.update()):
        assert len(ADDRESS + code) <= MESSAGE_CHARACTERS


def long_silence():
    evening = Evening(2, "meat-space", phones=1)
    for number in range(MAX_QUEUE + 10):
        step = {"do": "adjust_strain", "amount": (-1, 1)[number % 2], "game": "meat-space"}
        dispatcher = evening.tablet.dispatcher
        dispatcher.play(dispatcher.move({**step, "who": "ada"}, CAMPAIGN))
    dispatcher.play(dispatcher.move({**step, "who": "ada", "amount": -2}, CAMPAIGN))
    assert len(followed_seats(evening.tablet.table)["ada"].queue) == 1
    return evening, evening.tablet.table.character("ada").sheet("meat-space").strain


def test_a_long_queue_becomes_a_copy_that_an_unchanged_phone_takes_silently():
    evening, strain = long_silence()
    evening.sync()
    assert evening.questions == []
    assert evening.phones["ada"].character.sheet("meat-space").strain == strain


def test_a_phone_that_has_changed_compares_the_copy():
    evening, _ = long_silence()
    dispatcher = evening.phones["ada"].dispatcher
    step = {"do": "edit", "values": {"strain_max": 33}, "game": "meat-space", "who": "ada"}
    dispatcher.play(dispatcher.move(step))
    evening.sync()
    assert evening.questions == ["copy"]
