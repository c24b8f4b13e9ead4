"""What a draft's page, its dialogs and the table's Weighing all draw."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.creation import steps
from wherewithal.games.kodranni.creation.draft import Claim, Draft, Step
from wherewithal.games.kodranni.lists import FOUNDATIONS, RULING_FOUNDATION, Foundation
from wherewithal.games.kodranni.sheet import TOP_RATING
from wherewithal.text.words import count, signed
from wherewithal.ui.kit.controls import hint, icon_button, out_of, stepper
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, do

if TYPE_CHECKING:
    from wherewithal.games.kodranni.campaign import Party


def seated_party(screen: Screen) -> "Party | None":
    if not screen.is_seated:
        return None
    # It is not loaded for a character who is made alone.
    from wherewithal.games.kodranni.campaign import Party

    return screen.party(Party)


def next_step(draft: Draft) -> str:
    rolled = {
        "birth_omen": draft.birth_omen and "spend the Birth Omen",
        "guiding_hand": draft.guiding_hand and "spend the Guiding Hand",
    }
    steps: dict[Step, str] = {
        "concept": "the concept",
        "foundations": "Foundations",
        "skills": "Skills",
        "birth_omen": "the Birth Omen",
        "guiding_hand": "the Guiding Hand",
        "claims": "claims",
        "wanting": "the Wanting",
        "echoes": "Echoes",
        "belongings": "a place, Traits and items",
        "finish": "finish",
    }
    return rolled.get(draft.step) or steps[draft.step]


def foundations(draft: Draft) -> Node:
    def one(name: Foundation) -> Node:
        bought, shown = draft.foundations[name], out_of(draft.rating(name), None)
        down, up = (do(steps.buy_foundation, name, bought + by).staying() for by in (-1, 1))
        word_points, shift = draft.earmarked(name), draft.rating(name) - bought
        notes = []
        if word_points:
            notes.append(count(word_points, "Word point"))
        if shift:
            notes.append(signed(shift))
        return h.div[
            h.small[name.title(), f" ({', '.join(notes)})" if notes else None],
            stepper(name.title(), shown, down, up, now=bought - 1, top=2),
        ]

    about = hint("Going from 1 to 2 costs 1 point, and on to 3 costs 2.")
    return [about, h.div(".tracks.buying")[[one(name) for name in FOUNDATIONS]]]


@remembered()
def skills(ratings: Mapping[str, int]) -> Node:
    def one(name: str, rating: int) -> Node:
        down, up = (do(steps.buy_skill, name, rating + by).staying() for by in (-1, 1))
        control = stepper(name, out_of(rating, None), down, up, now=rating, top=TOP_RATING)
        return h.li[h.span[name, " ", h.small[RULING_FOUNDATION[name].title()]], control]

    about = hint("The three steps of a Skill cost 1, 2 and 3 points.")
    return [about, h.ul(".list")[[one(*each) for each in ratings.items()]]]


def removable(
    texts: Sequence[str], remove: Callable[[int], Tap], notes: Sequence[str] = ()
) -> Node:
    def one(index: int, text: str) -> Node:
        note = h.small(".note", dir="auto")[notes[index]] if notes and notes[index] else None
        return h.li[
            h.span[text, " ", note], icon_button("close", f"Take back {text}", remove(index))
        ]

    return h.ul(".list")[[one(*each) for each in enumerate(texts)]]


def _source(claim: Claim) -> str:
    said = f"“{claim.said}”" if claim.said else ""
    return ": ".join(filter(None, [claim.speaker_name, said]))


def claims(draft: Draft, seat: str | None) -> Node:
    """The claims about a draft. With a `seat` at a table, removing one also removes its Word."""

    def remove(index: int) -> Tap:
        if not (seat and draft.claims[index].speaker):
            return do(steps.take_back_mark, index)
        # It is loaded only at a table.
        from wherewithal.games.kodranni.creation.weighing import withdraw_claim

        return do(withdraw_claim, seat, index)

    texts = [claim.in_words for claim in draft.claims]
    return removable(texts, remove, [_source(claim) for claim in draft.claims])
