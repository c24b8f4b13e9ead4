"""The Weighing at a table: claims, which join two drafts, and entering the Diagram."""

from collections.abc import Mapping
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.games.core import Amount, Event, NoResult, Outcome, bookkeeping, public
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.community.diagram import place
from wherewithal.games.kodranni.creation import steps
from wherewithal.games.kodranni.creation.draft import Claim, Draft
from wherewithal.games.kodranni.lists import among
from wherewithal.schema import Name
from wherewithal.text.words import change, phrase, sentence

Weighed = Outcome[Party, NoResult]
# A draft after a claim, with the events for its own log.
DraftUpdate = tuple[Draft, list[Event]]


def speakers(party: Party, target: str) -> list[str]:
    """Who may still make a claim about them. That includes players of dead characters."""
    players = [*party.drafts, *party.members]
    return [key for key in players if not objection(party, key, target)]


@phrase
def claims_follow_the_rolls(name: str) -> str:
    return f"Claims wait until {name} has rolled the Birth Omen and the Guiding Hand."


def too_early(party: Party, key: str) -> str:
    """Why they can neither make a claim nor be the subject of one yet, or nothing."""
    draft: Draft | None = party.drafts.get(key)
    is_ready = not draft or (draft.birth_omen and draft.guiding_hand)
    return "" if is_ready else claims_follow_the_rolls(party.name(key))


@phrase
def only_players_claim(name: str) -> str:
    return f"{name} is an opponent, and only players make claims."


@phrase
def one_claim_each(speaker: str, target: str) -> str:
    return f"{speaker} has already had a claim about {target} accepted."


def objection(party: Party, speaker: str, target: str) -> str:
    """Why this claim cannot be made, or nothing."""
    draft: Draft = party.drafts[target]
    if speaker == target:
        return sentence("claim_about_oneself", "A claim is about someone else.")
    if speaker not in party.drafts and party.members[speaker].opponent:
        return only_players_claim(party.name(speaker))
    if draft.has_claim_by(speaker):
        return one_claim_each(party.name(speaker), party.name(target))
    return too_early(party, target) or too_early(party, speaker)


@phrase
def not_being_made(name: str) -> str:
    return f"{name} is not being made at this table."


def _draft(party: Party, who: str) -> Draft:
    if who not in party.drafts:
        raise RefusedError(not_being_made(party.name(party.find(who))))
    draft: Draft = party.drafts[who]
    return draft


def _outcome(
    party: Party, updates: Mapping[str, DraftUpdate], headline: str, *more: Event
) -> Weighed:
    """Each draft's log gets its own events, and the campaign's log gets all of them."""
    parts: dict[str, Outcome[Draft, NoResult]] = {
        key: Outcome(draft, headline, own) for key, (draft, own) in updates.items()
    }
    drafts = {**party.drafts, **{key: part.sheet for key, part in parts.items()}}
    events = [*(event for part in parts.values() for event in part.events), *more]
    return Outcome(replace(party, drafts=drafts), headline, events, parts=parts)


@phrase
def words_held(speaker: str, before: int, now: int) -> str:
    return f"{speaker}’s Words: {change(before, now)}."


def _with_words(party: Party, speaker: str, more: int) -> DraftUpdate:
    draft: Draft = party.drafts[speaker]
    left = draft.words_left
    held = Event(words_held(party.name(speaker), left, left + more))
    return steps.count_words(draft, len(draft.words) + left + more).sheet, [held]


@phrase
def claim_accepted(speaker: str, target: str) -> str:
    return f"{speaker}’s claim about {target} is accepted"


@phrase
def target_marked(target: str, mark: str) -> str:
    return f"{target}’s mark: {mark}."


@phrase
def no_word_for_the_finished(speaker: str) -> str:
    return f"{speaker} is already made, and so gains no Word."


@public
@bookkeeping
def accept_claim(party: Party, who: Name, speaker: Name, claim: Claim) -> Weighed:
    """`who` takes the claim's mark, and its speaker gains a Word."""
    target = _draft(party, who)
    speaker = speaker if speaker in party.drafts else party.find(speaker)
    speaker_name, target_name = party.name(speaker), party.name(who)
    if why := objection(party, speaker, who):
        raise RefusedError(why)
    marked = steps.take_mark(target, replace(claim, speaker=speaker, speaker_name=speaker_name))
    events = [*marked.events, Event(target_marked(target_name, claim.in_words))]
    updates, headline = {who: (marked.sheet, events)}, claim_accepted(speaker_name, target_name)
    if speaker not in party.drafts:
        return _outcome(party, updates, headline, Event(no_word_for_the_finished(speaker_name)))
    return _outcome(party, {**updates, speaker: _with_words(party, speaker, 1)}, headline)


@phrase
def claim_withdrawn(speaker: str, target: str) -> str:
    return f"{speaker}’s claim about {target} is taken back"


@phrase
def word_is_spent(speaker: str) -> str:
    return f"{speaker} has spent that Word. Take back what it bought first."


@public
@bookkeeping
def withdraw_claim(party: Party, who: Name, index: Amount | Name) -> Weighed:
    """Take back a claim about `who`, its mark, and the Word of a speaker not yet made."""
    target = _draft(party, who)
    index = steps.position(target.claims, index, "mark")
    unmarked = steps.take_back_mark(target, index)
    claim, updates = target.claims[index], {who: (unmarked.sheet, list[Event]())}
    if claim.speaker and (own := party.drafts.get(claim.speaker)):
        if own.words_left:
            updates[claim.speaker] = _with_words(party, claim.speaker, -1)
        elif own.words:
            raise RefusedError(word_is_spent(party.name(claim.speaker)))
    by = claim.speaker_name
    headline = claim_withdrawn(by, party.name(who)) if by else unmarked.headline
    return _outcome(party, updates, headline)


@phrase
def enters_the_diagram(name: str, axis: str) -> str:
    return f"{name} enters the Diagram as an Outcast on {axis}."


@phrase
def axis_is_gone(axis: str) -> str:
    return f"This community’s Diagram has no axis called {axis}, so they are not placed."


def enter(party: Party, key: str, axis: str) -> Weighed:
    """A finished character starts as an Outcast, unless the Diagram already ranks them there."""
    name, known = party.person(key).name, among(party.campaign.axes, axis)
    if not known:
        return Outcome(party, "", [Event(axis_is_gone(axis))])
    if known in party.campaign.ranks_of(name):
        return Outcome(party, "")
    placed = place(party, key, known, "outcast")
    return replace(placed, events=[Event(enters_the_diagram(name, known))])
