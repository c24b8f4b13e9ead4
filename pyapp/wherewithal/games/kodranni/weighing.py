"""The Weighing at a table: claims, which join two drafts, and entering the Diagram."""

from collections.abc import Mapping
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.games.core import Amount, Event, NoResult, Outcome, bookkeeping, public
from wherewithal.games.kodranni import making
from wherewithal.games.kodranni import weighing_wording as say
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.community import place
from wherewithal.games.kodranni.draft import Claim, Draft
from wherewithal.games.kodranni.lists import among
from wherewithal.schema import Name

Weighed = Outcome[Party, NoResult]
# A draft after a claim, and what that did to it.
Share = tuple[Draft, list[Event]]


def speakers(party: Party, target: str) -> list[str]:
    """Who may still make a claim about them. The player of the dead may, as any other."""
    players = [*party.drafts, *party.members]
    return [key for key in players if not objection(party, key, target)]


def too_early(party: Party, key: str) -> str:
    """Why they can neither make a claim nor be the subject of one yet, or nothing."""
    draft: Draft | None = party.drafts.get(key)
    is_ready = not draft or (draft.birth_omen and draft.guiding_hand)
    return "" if is_ready else say.claims_follow_the_rolls(party.name(key))


def objection(party: Party, speaker: str, target: str) -> str:
    """Why this claim cannot be made, or nothing."""
    draft: Draft = party.drafts[target]
    if speaker == target:
        return say.claim_about_oneself()
    if speaker not in party.drafts and party.members[speaker].opponent:
        return say.only_players_claim(party.name(speaker))
    if draft.has_claim_by(speaker):
        return say.one_claim_each(party.name(speaker), party.name(target))
    return too_early(party, target) or too_early(party, speaker)


def _draft(party: Party, who: str) -> Draft:
    if who not in party.drafts:
        raise RefusedError(say.not_being_made(party.name(party.find(who))))
    draft: Draft = party.drafts[who]
    return draft


def _told(party: Party, shares: Mapping[str, Share], headline: str, *more: Event) -> Weighed:
    """Each draft's log has its own share, and the campaign's has them all."""
    parts: dict[str, Outcome[Draft, NoResult]] = {
        key: Outcome(draft, headline, own) for key, (draft, own) in shares.items()
    }
    drafts = {**party.drafts, **{key: part.sheet for key, part in parts.items()}}
    events = [*(event for part in parts.values() for event in part.events), *more]
    return Outcome(replace(party, drafts=drafts), headline, events, parts=parts)


def _with_words(party: Party, speaker: str, more: int) -> Share:
    draft: Draft = party.drafts[speaker]
    left = draft.words_left
    held = Event(say.words_held(party.name(speaker), left, left + more))
    return making.count_words(draft, len(draft.words) + left + more).sheet, [held]


@public
@bookkeeping
def accept_claim(party: Party, who: Name, speaker: Name, claim: Claim) -> Weighed:
    """`who` takes the claim's mark, and its speaker gains a Word."""
    target = _draft(party, who)
    speaker = speaker if speaker in party.drafts else party.find(speaker)
    names = party.name(speaker), party.name(who)
    if why := objection(party, speaker, who):
        raise RefusedError(why)
    marked = making.take_mark(target, replace(claim, speaker=speaker, speaker_name=names[0]))
    events = [*marked.events, Event(say.target_marked(names[1], claim.in_words))]
    shares, headline = {who: (marked.sheet, events)}, say.claim_accepted(*names)
    if speaker not in party.drafts:
        return _told(party, shares, headline, Event(say.no_word_for_the_finished(names[0])))
    return _told(party, {**shares, speaker: _with_words(party, speaker, 1)}, headline)


@public
@bookkeeping
def withdraw_claim(party: Party, who: Name, index: Amount | Name) -> Weighed:
    """Take back a claim about `who`, its mark, and the Word of a speaker not yet made."""
    target = _draft(party, who)
    index = making.position(target.claims, index, "mark")
    unmarked = making.take_back_mark(target, index)
    claim, shares = target.claims[index], {who: (unmarked.sheet, list[Event]())}
    if claim.speaker and (own := party.drafts.get(claim.speaker)):
        if own.words_left:
            shares[claim.speaker] = _with_words(party, claim.speaker, -1)
        elif own.words:
            raise RefusedError(say.word_is_spent(party.name(claim.speaker)))
    by = claim.speaker_name
    headline = say.claim_withdrawn(by, party.name(who)) if by else unmarked.headline
    return _told(party, shares, headline)


def enter(party: Party, key: str, axis: str) -> Weighed:
    """A finished character starts as an Outcast, unless the Diagram already ranks them there."""
    name, known = party.person(key).name, among(party.campaign.axes, axis)
    if not known:
        return Outcome(party, "", [Event(say.axis_is_gone(axis))])
    if known in party.campaign.ranks_of(name):
        return Outcome(party, "")
    placed = place(party, key, known, "outcast")
    return replace(placed, events=[Event(say.enters_the_diagram(name, known))])
