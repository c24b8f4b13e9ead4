"""Echoes over time: shared, resolved, and handed down as a Legacy."""

from dataclasses import replace
from typing import Annotated, Literal

from wherewithal.dice import RefusedError
from wherewithal.engine.model.party import in_brief, traced
from wherewithal.games.core import Event, NoResult, Outcome, command, name_key, public
from wherewithal.games.kodranni.campaign import Changed, Fortune, Party
from wherewithal.games.kodranni.community.fortunes import shifted
from wherewithal.games.kodranni.community.myths import MythFields, add_myth
from wherewithal.games.kodranni.editing import add_echo, remove_echo
from wherewithal.games.kodranni.lists import among
from wherewithal.games.kodranni.myths import Myth
from wherewithal.games.kodranni.sheet import Echo, Sheet
from wherewithal.schema import Name, at_most, load, not_empty
from wherewithal.text.words import phrase, sentence

INDIVIDUAL, PIVOTAL = 1, 3
Part = Outcome[Sheet, NoResult]


def carried(sheet: Sheet, title: str) -> Echo | None:
    return next((echo for echo in sheet.echoes if name_key(echo.title) == name_key(title)), None)


def carriers(party: Party, key: str, echo: Echo) -> list[str]:
    """Those who lose an Echo when this member resolves it."""
    if echo.weight == INDIVIDUAL:
        return [key]
    theirs = {who: carried(sheet, echo.title) for who, sheet in party.with_absent.living.items()}
    return [who for who, same in theirs.items() if same and same.weight > INDIVIDUAL]


@phrase
def already_carries(name: str, title: str) -> str:
    return f"{name} already carries “{title}”."


def _give_echo(party: Party, key: str, echo: Echo) -> Part:
    if carried(party.members[key], echo.title):
        raise RefusedError(already_carries(party.name(key), echo.title))
    return traced(add_echo, party.members[key], echo.title, echo.weight)


def _member_events(party: Party, parts: dict[str, Part]) -> list[Event]:
    return [in_brief(part, party.name(key)) for key, part in parts.items()]


@phrase
def echo_shared(name: str, title: str) -> str:
    return f"{name} shares “{title}”"


@public
@command
def share_echo(
    party: Party, who: Name, echo: Name, to: Annotated[tuple[Name, ...], at_most(48), not_empty]
) -> Changed:
    """Others take on a Group or Pivotal Echo that `who` carries."""
    party = party.with_absent
    key, *others = map(party.alive, party.cast(who, *to))
    shared = party.members[key].echo(echo)
    if shared.weight == INDIVIDUAL:
        raise RefusedError(
            sentence("individual_is_not_shared", "Only a Group or Pivotal Echo can be shared.")
        )
    parts = {other: _give_echo(party, other, shared) for other in others}
    headline = echo_shared(party.name(key), shared.title)
    return Outcome(party.with_parts(parts), headline, _member_events(party, parts), parts=parts)


@phrase
def echo_resolved(title: str) -> str:
    return f"Resolved: {title}"


@phrase
def trait_gained(trait: str) -> str:
    return f"New Trait: {trait}."


def _resolve_on_sheet(sheet: Sheet, title: str, trait: str | None) -> Part:
    gone = remove_echo(sheet, title)
    sheet, events = gone.sheet, list(gone.events)
    if trait and not among(sheet.traits, trait):
        sheet = replace(sheet, traits=(*sheet.traits, trait))
        events.insert(0, Event(trait_gained(trait)))
    return Outcome(sheet, echo_resolved(title), events, tone="good")


@phrase
def resolves(name: str, title: str) -> str:
    return f"{name} resolves “{title}”"


@phrase
def lets_go(name: str) -> str:
    return f"{name} lets it go."


@phrase
def pivotal_needs_fortune() -> str:
    return "A Pivotal Echo shifts a Fortune: name which, and which way."


@public
@command
def resolve_echo(
    party: Party,
    who: Name,
    echo: Name,
    *,
    trait: Name | None = None,
    fortune: Fortune | None = None,
    shift: Literal[-1, 1] | None = None,
    myth: MythFields | None = None,
) -> Changed:
    """The Echo leaves those who carry it. A Pivotal one shifts a Fortune and becomes a Myth."""
    party = party.with_absent
    key = party.alive(who)
    resolved = party.members[key].echo(echo)
    parts = {
        each: _resolve_on_sheet(party.members[each], resolved.title, trait if each == key else None)
        for each in carriers(party, key, resolved)
    }
    after, events = party.with_parts(parts), []
    lines = [
        in_brief(part)._replace(lead=lets_go(party.name(each))) for each, part in parts.items()
    ]
    if resolved.weight == PIVOTAL:
        if not (fortune and shift):
            raise RefusedError(pivotal_needs_fortune())
        moved = shifted(after, fortune, shift)
        added = add_myth(moved.sheet, load(Myth, {"title": resolved.title, **(myth or {})}))
        after, events = added.sheet, [in_brief(added), in_brief(moved)]
        parts = {who: replace(part, events=[*part.events, *events]) for who, part in parts.items()}
    headline = resolves(party.name(key), resolved.title)
    return Outcome(after, headline, [*events, *lines], tone="good", parts=parts).highlighted()


@phrase
def ancestor_lives(name: str) -> str:
    return f"{name} is alive. Only the dead leave a Legacy."


@phrase
def legacy_claimed(heir: str, ancestor: str, title: str) -> str:
    return f"{heir} claims the Legacy of {ancestor}: “{title}”"


@public
@command
def claim_legacy(party: Party, who: Name, ancestor: Name, echo: Name) -> Changed:
    """An Echo of the dead becomes the heir's own Individual Echo. No rank comes with it."""
    party = party.with_absent
    heir, dead = party.cast(party.alive(who), ancestor)
    if not party.members[dead].dead:
        raise RefusedError(ancestor_lives(party.name(dead)))
    title = party.members[dead].echo(echo).title
    headline = legacy_claimed(party.name(heir), party.name(dead), title)
    taken = replace(_give_echo(party, heir, Echo(title, INDIVIDUAL)), headline=headline)
    left = replace(traced(remove_echo, party.members[dead], title), headline=headline, events=())
    parts = {heir: taken, dead: left}
    return Outcome(
        party.with_parts(parts), headline, taken.events, tone="good", parts=parts
    ).highlighted()
