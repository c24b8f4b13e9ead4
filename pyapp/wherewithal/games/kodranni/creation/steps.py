"""The Weighing, for one character: points, two rolls that add to them, marks, Words and Echoes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.outcome import as_sentence
from wherewithal.games.core import (
    Amount,
    Event,
    Identified,
    NoResult,
    NothingToDoError,
    Outcome,
    bookkeeping,
)
from wherewithal.games.kodranni.creation.draft import (
    FOUNDATION_COST,
    MAX_ECHOES,
    Bought,
    Claim,
    Concept,
    Draft,
    FewNames,
    Word,
    WordCount,
)
from wherewithal.games.kodranni.editing import add_echo
from wherewithal.games.kodranni.lists import FOUNDATIONS, Foundation, distinct
from wherewithal.games.kodranni.sheet import Rating, Sheet, Weight
from wherewithal.schema import Line, Name, T, at_most
from wherewithal.text.words import change, count, listed, phrase, sentence

Drafted = Outcome[Draft, NoResult]


class Written(TypedDict, total=False):
    concept: Concept
    tie: Line
    axis: Name | None
    traits: FewNames
    items: FewNames


@phrase
def over_budget(budget: str, points: int) -> str:
    return f"That would be {count(points, f'{budget.title()} point')} over budget."


def within_budget(draft: Draft, headline: str, *events: Event, **changes: Any) -> Drafted:
    """Applies `changes` to the draft, and refuses them if they cost more points than it has."""
    after = replace(draft, **changes)
    for kind, had, left in (
        ("foundation", draft.foundation_points, after.foundation_points),
        ("skill", draft.skill_points, after.skill_points),
    ):
        # A stored draft may already be over budget, so a change that makes it no worse is allowed.
        if left < min(0, had):
            raise RefusedError(over_budget(kind, -left))
    return Outcome(after, headline, events)


@phrase
def nothing_to_take_back(entry: str) -> str:
    return f"There is no such {entry.title()} to take back."


def position(entries: Sequence[Identified], index: int | str, kind: str) -> int:
    """Where the entry with this id or index is."""
    for number, entry in enumerate(entries):
        if index == number or (entry.uid and index == entry.uid):
            return number
    raise NothingToDoError(nothing_to_take_back(kind))


def _without(entries: tuple[T, ...], index: int) -> tuple[T, ...]:
    return entries[:index] + entries[index + 1 :]


_WRITTEN = {
    "concept": "the concept",
    "tie": "the tie",
    "axis": "a place",
    "traits": "Traits",
    "items": "items",
}


@phrase
def written_down(parts: Sequence[str]) -> str:
    return f"Wrote down {listed(_WRITTEN[part] for part in parts) if parts else 'nothing new'}"


@bookkeeping
def write_down(draft: Draft, written: Written) -> Drafted:
    """Set the parts of a character that cost no points."""
    after = replace(draft, **written)
    if "traits" in written:
        after = replace(after, traits=distinct(after.traits))
    return Outcome(after, written_down(list(written)))


@phrase
def birth_omen_gives(face: int, points: int) -> str:
    return f"Half of {face}, rounded up: {count(points, 'Foundation point')}."


@phrase
def birth_omen(face: int) -> str:
    return f"Birth Omen {face}"


@bookkeeping
def roll_birth_omen(draft: Draft, *, dice: Dice = SECURE) -> Drafted:
    if draft.birth_omen:
        raise RefusedError(sentence("birth_omen_rolled_once", "The Birth Omen is rolled once."))
    die = dice.roll(20, sentence("for_birth_omen", "the Birth Omen"))._replace(role="birth-omen")
    gain = replace(draft, birth_omen=die.face).foundation_points - draft.foundation_points
    event = Event(birth_omen_gives(die.face, gain), (die,))
    return within_budget(draft, birth_omen(die.face), event, birth_omen=die.face)


@phrase
def for_guiding_hand() -> str:
    return "the Guiding Hand"


@phrase
def guiding_hand_gives(points: int) -> str:
    return f"{count(points, 'more Skill point')}."


@phrase
def guiding_hand(face: int) -> str:
    return f"Guiding Hand {face}"


@bookkeeping
def roll_guiding_hand(draft: Draft, *, dice: Dice = SECURE) -> Drafted:
    if draft.guiding_hand:
        raise RefusedError(sentence("guiding_hand_rolled_once", "The Guiding Hand is rolled once."))
    die = dice.roll(20, for_guiding_hand())._replace(role="guiding-hand")
    event = Event(guiding_hand_gives(die.face), (die,))
    return within_budget(draft, guiding_hand(die.face), event, guiding_hand=die.face)


@phrase
def foundation_bought(foundation: str, rating: int) -> str:
    return f"{foundation.title()} {rating}"


@phrase
def foundation_cost(cost: int, left: int) -> str:
    points = count(abs(cost), "Foundation point")
    return f"{points} {'given back' if cost < 0 else 'spent'}, {left} left."


@bookkeeping
def buy_foundation(draft: Draft, foundation: Foundation, rating: Bought) -> Drafted:
    ratings = {**draft.foundations, foundation: rating}
    after = replace(draft, foundations=ratings)
    left = after.foundation_points
    event = Event(foundation_cost(draft.foundation_points - left, left))
    headline = foundation_bought(foundation, after.rating(foundation))
    return within_budget(draft, headline, event, foundations=ratings)


@phrase
def skill_bought(name: str, rating: int) -> str:
    return f"{name} {rating}"


@bookkeeping
def buy_skill(draft: Draft, skill: Name, rating: Rating) -> Drafted:
    name, _ = Sheet().skill(skill)
    ratings = {each: n for each, n in {**draft.skills, name: rating}.items() if n}
    return within_budget(draft, skill_bought(name, rating), skills=ratings)


@phrase
def marked(mark: str) -> str:
    return f"Marked: {mark}"


@bookkeeping
def take_mark(draft: Draft, claim: Claim) -> Drafted:
    if claim.speaker and draft.has_claim_by(claim.speaker):
        raise NothingToDoError(
            sentence("mark_already_taken", "That speaker's claim is already marked.")
        )
    events = [Event(sentence("claimed", f"“{claim.said}”", said=claim.said))] if claim.said else []
    return within_budget(draft, marked(claim.in_words), *events, claims=(*draft.claims, claim))


@bookkeeping
def take_back_mark(draft: Draft, index: Amount | Name) -> Drafted:
    claims = _without(draft.claims, position(draft.claims, index, "mark"))
    return within_budget(draft, sentence("mark_taken_back", "Mark taken back"), claims=claims)


@phrase
def words_earned(number: int) -> str:
    return f"{count(number, 'Word')} earned"


@bookkeeping
def count_words(draft: Draft, earned: WordCount) -> Drafted:
    return Outcome(replace(draft, words_earned=earned), words_earned(earned))


@phrase
def pays_only_by_lowering(skill: str) -> str:
    return f"{skill} can pay for a Word only by going down."


@phrase
def skill_given_up(skill: str, before: int, now: int) -> str:
    return f"{skill} {change(before, now)} pays for it."


def _lower_skills(draft: Draft, lowered: Mapping[str, int], events: list[Event]) -> dict[str, int]:
    skills = dict(draft.skills)
    for typed, rating in lowered.items():
        name, _ = Sheet().skill(typed)
        if rating >= skills.get(name, 0):
            raise RefusedError(pays_only_by_lowering(name))
        events.append(Event(skill_given_up(name, skills[name], rating)))
        skills[name] = rating
    return {name: rating for name, rating in skills.items() if rating}


@phrase
def word_spent() -> str:
    return "Word spent"


@bookkeeping
def spend_word(
    draft: Draft, word: Word, lowered: Annotated[Mapping[Name, Rating], at_most(100)] | None = None
) -> Drafted:
    """`lowered` gives new ratings to the Skills whose points pay for it."""
    if not draft.can_spend_word:
        raise RefusedError(sentence("no_word_left", "There is no Word left to spend."))
    events = [Event(as_sentence(word.in_words))]
    skills = _lower_skills(draft, lowered or {}, events)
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
        draft, word_spent(), *events, words=words, foundations=ratings, skills=skills
    )


@phrase
def word_taken_back() -> str:
    return "Word taken back"


@bookkeeping
def take_back_word(draft: Draft, index: Amount | Name) -> Drafted:
    index = position(draft.words, index, "word")
    words = _without(draft.words, index)
    still_paid = {name for each in words for name in each.spread_over}
    unpaid = draft.words[index].raised - still_paid
    # One that the player has since bought up to 3 stays there, at its full cost.
    ratings = {name: 1 if name in unpaid and n == 2 else n for name, n in draft.foundations.items()}
    return within_budget(draft, word_taken_back(), words=words, foundations=ratings)


@phrase
def echo_declared(title: str) -> str:
    return f"Echo: {title}"


@bookkeeping
def declare_echo(draft: Draft, title: Name, weight: Weight = 1) -> Drafted:
    echoes = add_echo(draft.sheet, title, weight).sheet.echoes
    if len(echoes) > MAX_ECHOES:
        raise RefusedError(
            sentence("too_many_echoes", "A new character declares one or two Echoes.")
        )
    return within_budget(draft, echo_declared(title), echoes=echoes)


@bookkeeping
def take_back_echo(draft: Draft, index: Amount | Name) -> Drafted:
    echoes = _without(draft.echoes, position(draft.echoes, index, "echo"))
    return within_budget(draft, sentence("echo_taken_back", "Echo taken back"), echoes=echoes)


@phrase
def echoes_over_capacity(weight: int, capacity: int) -> str:
    return f"Echoes weigh {weight}, over the capacity of {capacity}: invoking one costs a die."


@phrase
def left_unspent(foundation_points: int, skill_points: int, words: int) -> str:
    left = {"Foundation point": foundation_points, "Skill point": skill_points, "Word": words}
    return f"Unspent, and lost on finishing: {listed(count(n, k) for k, n in left.items() if n)}."


def cautions(draft: Draft) -> list[str]:
    """Warnings to read before finishing. None of them prevents it."""
    sheet = draft.sheet
    left = (max(0, draft.foundation_points), draft.skill_points, draft.words_left)
    weight, capacity = sheet.echo_weight, sheet.echo_capacity
    found: list[str] = [left_unspent(*left)] if any(left) else []
    if weight > capacity:
        found.append(echoes_over_capacity(weight, capacity))
    return found


@phrase
def made(birth_omen: int | None, guiding_hand: int | None) -> str:
    return f"Made with Birth Omen {birth_omen}, Guiding Hand {guiding_hand}"


def finish(draft: Draft) -> Outcome[Sheet, NoResult]:
    if draft.missing:
        raise RefusedError(
            sentence("not_finished", f"First {listed(draft.missing)}.", missing=draft.missing)
        )
    events = [Event(text) for text in cautions(draft)]
    return Outcome(draft.sheet, made(draft.birth_omen, draft.guiding_hand), events)


def restart(draft: Draft) -> Draft:
    """Clears the player's choices, and keeps their earned Words and the table's claims."""
    claims = tuple(claim for claim in draft.claims if claim.speaker)
    # A Foundation stays as high as it must be for its marks not to take it below 0.
    foundations = {
        name: max(1, -sum(claim.shift for claim in claims if claim.foundation == name))
        for name in FOUNDATIONS
    }
    return Draft(foundations=foundations, claims=claims, words_earned=draft.words_earned)
