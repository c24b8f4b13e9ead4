"""The Weighing, for one character: points, two rolls that add to them, marks, Words and Echoes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.wording import as_sentence
from wherewithal.games.core import (
    Amount,
    Commands,
    Event,
    Identified,
    Making,
    NoResult,
    NothingToDoError,
    Outcome,
    bookkeeping,
    sentence,
)
from wherewithal.games.kodranni import weighing_wording as say
from wherewithal.games.kodranni.by_hand import add_echo
from wherewithal.games.kodranni.draft import (
    FOUNDATION_COST,
    MAX_ECHOES,
    Bought,
    Concept,
    FewNames,
    WordCount,
)
from wherewithal.games.kodranni.draft import Claim as Claim
from wherewithal.games.kodranni.draft import Draft as Draft
from wherewithal.games.kodranni.draft import Word as Word
from wherewithal.games.kodranni.lists import FOUNDATIONS, Foundation, distinct
from wherewithal.games.kodranni.sheet import Rating, Sheet, Weight
from wherewithal.games.kodranni.wording import echoes_over_capacity
from wherewithal.schema import Line, Name, T, at_most

if TYPE_CHECKING:
    from wherewithal.games.kodranni.campaign import Party

Drafted = Outcome[Draft, NoResult]


class Written(TypedDict, total=False):
    concept: Concept
    tie: Line
    axis: Name | None
    traits: FewNames
    items: FewNames


def within_budget(draft: Draft, headline: str, *events: Event, **changes: Any) -> Drafted:
    after = replace(draft, **changes)
    for kind, had, left in (
        ("foundation", draft.foundation_points, after.foundation_points),
        ("skill", draft.skill_points, after.skill_points),
    ):
        # A stored draft may already be over budget, and must be able to mend that.
        if left < min(0, had):
            raise RefusedError(say.over_budget(kind, -left))
    return Outcome(after, headline, events)


def position(entries: Sequence[Identified], index: int | str, kind: str) -> int:
    """Where the entry with this id or index is."""
    for number, entry in enumerate(entries):
        if index == number or (entry.uid and index == entry.uid):
            return number
    raise NothingToDoError(say.nothing_to_take_back(kind))


def _without(entries: tuple[T, ...], index: int) -> tuple[T, ...]:
    return entries[:index] + entries[index + 1 :]


@bookkeeping
def write_down(draft: Draft, written: Written) -> Drafted:
    """The parts of a character that cost nothing."""
    after = replace(draft, **written)
    if "traits" in written:
        after = replace(after, traits=distinct(after.traits))
    return Outcome(after, say.written_down(list(written)))


@bookkeeping
def roll_birth_omen(draft: Draft, *, dice: Dice = SECURE) -> Drafted:
    if draft.birth_omen:
        raise RefusedError(say.birth_omen_rolled_once())
    die = dice.roll(20, say.for_birth_omen())._replace(role="birth-omen")
    gain = replace(draft, birth_omen=die.face).foundation_points - draft.foundation_points
    event = Event(say.birth_omen_gives(die.face, gain), (die,))
    return within_budget(draft, say.birth_omen(die.face), event, birth_omen=die.face)


@bookkeeping
def roll_guiding_hand(draft: Draft, *, dice: Dice = SECURE) -> Drafted:
    if draft.guiding_hand:
        raise RefusedError(say.guiding_hand_rolled_once())
    die = dice.roll(20, say.for_guiding_hand())._replace(role="guiding-hand")
    event = Event(say.guiding_hand_gives(die.face), (die,))
    return within_budget(draft, say.guiding_hand(die.face), event, guiding_hand=die.face)


@bookkeeping
def buy_foundation(draft: Draft, foundation: Foundation, rating: Bought) -> Drafted:
    ratings = {**draft.foundations, foundation: rating}
    after = replace(draft, foundations=ratings)
    left = after.foundation_points
    event = Event(say.foundation_cost(draft.foundation_points - left, left))
    headline = say.foundation_bought(foundation, after.rating(foundation))
    return within_budget(draft, headline, event, foundations=ratings)


@bookkeeping
def buy_skill(draft: Draft, skill: Name, rating: Rating) -> Drafted:
    name, _ = Sheet().skill(skill)
    ratings = {each: n for each, n in {**draft.skills, name: rating}.items() if n}
    return within_budget(draft, say.skill_bought(name, rating), skills=ratings)


@bookkeeping
def take_mark(draft: Draft, claim: Claim) -> Drafted:
    if claim.speaker and draft.has_claim_by(claim.speaker):
        raise NothingToDoError(say.mark_already_taken())
    events = [Event(say.claimed(claim.said))] if claim.said else []
    return within_budget(draft, say.marked(claim.in_words), *events, claims=(*draft.claims, claim))


@bookkeeping
def take_back_mark(draft: Draft, index: Amount | Name) -> Drafted:
    claims = _without(draft.claims, position(draft.claims, index, "mark"))
    return within_budget(draft, say.mark_taken_back(), claims=claims)


@bookkeeping
def count_words(draft: Draft, earned: WordCount) -> Drafted:
    return Outcome(replace(draft, words_earned=earned), say.words_earned(earned))


def _given_up(draft: Draft, lowered: Mapping[str, int], events: list[Event]) -> dict[str, int]:
    skills = dict(draft.skills)
    for typed, rating in lowered.items():
        name, _ = Sheet().skill(typed)
        if rating >= skills.get(name, 0):
            raise RefusedError(say.pays_only_by_lowering(name))
        events.append(Event(say.skill_given_up(name, skills[name], rating)))
        skills[name] = rating
    return {name: rating for name, rating in skills.items() if rating}


@bookkeeping
def spend_word(
    draft: Draft, word: Word, lowered: Annotated[Mapping[Name, Rating], at_most(100)] | None = None
) -> Drafted:
    """`lowered` gives new ratings to the Skills whose points pay for it."""
    if not draft.can_spend_word:
        raise RefusedError(say.no_word_left())
    events = [Event(as_sentence(word.in_words))]
    skills = _given_up(draft, lowered or {}, events)
    for name in word.spread_over:
        if draft.foundations[name] == max(FOUNDATION_COST):
            text = f"{name.title()} is already bought up to 3, so it can take no more points."
            raise RefusedError(sentence("foundation_is_full", text, foundation=name))
    ratings = dict(draft.foundations)
    owed = {name for each in draft.words for name in each.raised}
    bought = tuple(name for name in word.spread_over if ratings[name] > 1 and name not in owed)
    word = replace(word, already_bought=bought)
    # A point on a Foundation at 1 buys its first step outright.
    ratings |= {name: max(2, ratings[name]) for name in word.spread_over}
    words = (*draft.words, word)
    return within_budget(
        draft, say.word_spent(), *events, words=words, foundations=ratings, skills=skills
    )


@bookkeeping
def take_back_word(draft: Draft, index: Amount | Name) -> Drafted:
    index = position(draft.words, index, "word")
    words = _without(draft.words, index)
    still_paid = {name for each in words for name in each.spread_over}
    unpaid = draft.words[index].raised - still_paid
    # One that the player has since bought up to 3 stays there, at its full cost.
    ratings = {name: 1 if name in unpaid and n == 2 else n for name, n in draft.foundations.items()}
    return within_budget(draft, say.word_taken_back(), words=words, foundations=ratings)


@bookkeeping
def declare_echo(draft: Draft, title: Name, weight: Weight = 1) -> Drafted:
    echoes = add_echo(draft.sheet, title, weight).sheet.echoes
    if len(echoes) > MAX_ECHOES:
        raise RefusedError(say.too_many_echoes())
    return within_budget(draft, say.echo_declared(title), echoes=echoes)


@bookkeeping
def take_back_echo(draft: Draft, index: Amount | Name) -> Drafted:
    echoes = _without(draft.echoes, position(draft.echoes, index, "echo"))
    return within_budget(draft, say.echo_taken_back(), echoes=echoes)


def cautions(draft: Draft) -> list[str]:
    """What does not stop them finishing, but should be known first."""
    sheet = draft.sheet
    left = (max(0, draft.foundation_points), draft.skill_points, draft.words_left)
    weight, capacity = sheet.echo_weight, sheet.echo_capacity
    found: list[str] = [say.left_unspent(*left)] if any(left) else []
    return [*found, echoes_over_capacity(weight, capacity)] if weight > capacity else found


def finish(draft: Draft) -> Outcome[Sheet, NoResult]:
    if draft.missing:
        raise RefusedError(say.not_finished(draft.missing))
    events = [Event(text) for text in cautions(draft)]
    return Outcome(draft.sheet, say.made(draft.birth_omen, draft.guiding_hand), events)


def restart(draft: Draft) -> Draft:
    """The player's choices go. The Words that they earned, and the table's claims, stay."""
    claims = tuple(claim for claim in draft.claims if claim.speaker)
    # A Foundation stays as high as it must be for its marks not to take it below 0.
    foundations = {
        name: max(1, -sum(claim.shift for claim in claims if claim.foundation == name))
        for name in FOUNDATIONS
    }
    return Draft(foundations=foundations, claims=claims, words_earned=draft.words_earned)


def _notes(draft: Draft) -> str:
    said = [claim.said for claim in draft.claims if claim.said]
    return say.story(draft.concept, draft.tie, draft.axis, said)


def _join(party: "Party", key: str, draft: Draft) -> "Outcome[Party, NoResult] | None":
    from wherewithal.games.kodranni.weighing import enter  # One who is made alone never needs it.

    return enter(party, key, draft.axis) if draft.axis else None


COMMANDS = Commands([
    write_down, buy_foundation, buy_skill, roll_birth_omen, roll_guiding_hand,
    take_mark, take_back_mark, count_words, spend_word, take_back_word,
    declare_echo, take_back_echo,
])  # fmt: skip
MAKING = Making(Draft, COMMANDS, finish, restart=restart, notes=_notes, join=_join)
