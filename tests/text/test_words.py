"""Phrases: text that remembers its kind and values."""

import copy
import pickle

import pytest

from wherewithal.dice import RefusedError
from wherewithal.games.core import Event, NeedsChoiceError, Outcome
from wherewithal.schema import InvalidError, Line, checker, dump
from wherewithal.text.words import phrase, sort_key


@phrase
def lamp_lit(name: str, hours: int = 1, *, bright: bool = False) -> str:
    ending = "!" if bright else "."
    return f"{name} burns for {hours}{ending}"


LIT = lamp_lit("Lamp", 2)
VALUES = {"name": "Lamp", "hours": 2, "bright": False}


def test_a_phrase_holds_its_arguments_by_name_however_they_were_given():
    assert (LIT, LIT.kind, LIT.values) == ("Lamp burns for 2.", "lamp_lit", VALUES)
    assert lamp_lit(bright=True, name="Wick").values == {"name": "Wick", "hours": 1, "bright": True}


@pytest.mark.parametrize(
    "through", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)), checker(Line)]
)
def test_a_phrase_survives_copying_and_checking(through):
    after = through(LIT)
    assert (after, after.kind, after.values) == (LIT, "lamp_lit", VALUES)


def test_a_dump_holds_plain_text():
    assert type(dump(Event(LIT))[0]) is str


@pytest.mark.parametrize(
    "carrier",
    [
        Event,
        RefusedError,
        lambda text: Outcome(None, text),
        lambda text: NeedsChoiceError(text, "pick", {}),
        lambda text: InvalidError(text, "name").inside(2),
    ],
)
def test_events_and_errors_have_the_kind_and_values_of_their_words(carrier):
    assert (carrier(LIT).kind, carrier(LIT).values) == ("lamp_lit", VALUES)
    assert (carrier("Plain.").kind, carrier("Plain.").values) == ("", {})


def test_names_sort_without_regard_to_case_or_accents_and_with_numbers_by_size():
    names = ["7", "ash", "Bex", "Drone", "Drone 2", "drone 10", "Émile", "Eve", "Øy", "Pim", "Zed"]
    assert sorted(names[5:] + names[:5], key=sort_key) == names
