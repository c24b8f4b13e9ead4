"""A party, as one game's rules see it: its members' sheets, and what they share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from wherewithal.dice import NeedsDiceError, RefusedError
from wherewithal.engine.catalogue import game_of, rules
from wherewithal.engine.changes import Change
from wherewithal.engine.commands import traced as traced
from wherewithal.engine.outcome import (
    Event,
    NeedsChoiceError,
    NoResult,
    Outcome,
    R,
    S,
    about,
    as_sentence,
)
from wherewithal.schema import Checked
from wherewithal.text.words import listed, name_key, phrase, remarks_of, sentence

P = ParamSpec("P")
Parts = Mapping[str, Outcome[Any, Any]]


@phrase
def no_member(name: str) -> str:
    return f"Nobody called “{name}” is at the table."


@phrase
def two_roles(name: str) -> str:
    return f"{name} cannot take two parts in this."


@phrase
def whose_die(purpose: str, name: str) -> str:
    return f"{purpose} ({name})"


@phrase
def part_played(names: Sequence[str], headline: str) -> str:
    return as_sentence(about(listed(names), headline) if names else headline)


@phrase
def details(texts: Iterable[str]) -> str:
    return " ".join(texts)


@phrase
def skipped(names: Iterable[str]) -> str:
    return f"Skipped {listed(names)}."


@phrase
def nobody_can(reasons: Mapping[str, list[str]]) -> str:
    return " ".join(["Nobody can.", *(f"{listed(who)}: {why}" for why, who in reasons.items())])


@phrase
def has_left() -> str:
    return "They have left the table."


@phrase
def is_absent(name: str) -> str:
    return f"{name} is absent."


@dataclass(frozen=True)
class Shared(Checked):
    """Base of a game's shared state. Override the methods if it refers to members by key."""

    def without(self, key: str, seats: Sequence[str]) -> Self:
        """The state after a member has left. `seats` is the seating order before they did."""
        return self

    def before_rename(self, party: Any, key: str, name: str) -> Self:
        """The state for a member's new name. `party` still has the old one."""
        return self

    def before_leaving(self, party: Any, key: str) -> Self:
        """The state for a member's leaving. `party` still has their name and their sheet."""
        return self

    def for_script(self) -> Self:
        """Without what only the app records, because it knows members by id and not by name."""
        return self

    def after_everyone(self, command: str) -> Self:
        """The state after the whole party has played the sheet command of this name."""
        return self

    def renumbered(self, keys: Mapping[str, str]) -> Self:
        """The state after members have been given new keys, as an imported copy's are."""
        return self


C = TypeVar("C", bound=Shared)


@dataclass(frozen=True)
class Party(Generic[S, C]):
    """One game's view of a table.

    In a script, a member's key is their name. In the app it is their id, and `names` has the name.
    """

    members: Mapping[str, S]
    campaign: C
    # Everyone seated, also those who have no sheet of this game.
    names: Mapping[str, str] = field(default_factory=dict)
    # The sheets of absent characters. They are not in `members`, so commands skip them.
    absent: Mapping[str, S] = field(default_factory=dict)
    # The keys of those whom the move removes from the table.
    leaving: tuple[str, ...] = ()
    # The drafts of seated characters who are still being made. They are not in `members` either.
    drafts: Mapping[str, Any] = field(default_factory=dict)
    # Every seat in order, including those of deleted characters. Scripts leave this empty.
    seats: tuple[str, ...] = ()
    # The name and the sheet of each deleted character who still has a seat.
    deleted: Mapping[str, tuple[str, S]] = field(default_factory=dict)
    # Whether this is one player's own device, and the GM's table is on another.
    is_remote: bool = False
    # The keys of the opponents who are on the party's side.
    allies: tuple[str, ...] = ()

    def name(self, key: str) -> str:
        return self.names.get(key, key)

    def find(self, who: str) -> str:
        """The key of the member with this key or name."""
        if who in self.members:
            return who
        for key in self.members:
            if name_key(self.name(key)) == name_key(who):
                return key
        if who in self.absent:
            raise RefusedError(is_absent(self.name(who)))
        keys_are_names = all(key == name for key, name in self.names.items())
        raise RefusedError(no_member(who) if keys_are_names else has_left())

    def cast(self, *roles: str) -> list[str]:
        """Finds the key for each role, and refuses to give one member two roles."""
        keys = [self.find(who) for who in roles]
        for index, key in enumerate(keys):
            if key in keys[:index]:
                raise RefusedError(two_roles(self.name(key)))
        return keys

    @property
    def bystanders(self) -> list[str]:
        """The names of those at the table who play another game."""
        players = {*self.members, *self.absent, *self.drafts}
        return [name for key, name in self.names.items() if key not in players]

    def skipping_absent(self) -> list[Event]:
        return skipping_absent([self.name(key) for key in self.absent])

    def with_sheets(self, sheets: Mapping[str, S]) -> Self:
        return replace(self, members={**self.members, **sheets})

    def with_parts(self, parts: Parts) -> Self:
        return self.with_sheets({key: part.sheet for key, part in parts.items()})

    def without(self, keys: Sequence[str]) -> Self:
        members = {key: sheet for key, sheet in self.members.items() if key not in keys}
        return replace(self, members=members, leaving=(*self.leaving, *keys))

    def with_campaign(self, campaign: C) -> Self:
        return replace(self, campaign=campaign)

    def act(
        self,
        who: str,
        command: Callable[Concatenate[S, P], Outcome[S, R]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Outcome[Self, R]:
        """Plays a sheet command for one member."""
        key = self.find(who)
        own = traced(command, self.members[key], *args, **kwargs)
        return own.about(self.with_sheets({key: own.sheet}), {key: own})

    def everyone(
        self,
        command: Callable[Concatenate[S, P], Outcome[S, Any]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Outcome[Self, NoResult]:
        """Plays a sheet command for every member, and skips those whom the rules refuse."""
        names = {key: self.name(key) for key in self.members}
        game = game_of(command.__module__)
        assert game
        parts, events = gather(
            names,
            lambda key: traced(command, self.members[key], *args, **kwargs),
            lambda key, after: rules(game).changes(self.members[key], after),
        )
        events += self.skipping_absent()
        return Outcome(
            self.with_parts(parts), sentence("everyone", "Everyone"), events, parts=parts
        )


@contextmanager
def asking(name: str) -> Iterator[None]:
    """Adds a member's name to any request for a die or a choice that is raised inside."""
    try:
        yield
    except NeedsDiceError as need:
        raise NeedsDiceError(need.sides, whose_die(need.purpose, name)) from None
    except NeedsChoiceError as need:
        question = about(name, str(need))
        raise NeedsChoiceError(question, need.argument, need.options, need.within) from None


def in_brief(outcome: Outcome[Any, Any], *names: str) -> Event:
    """Condenses an outcome into one event of a larger outcome. Its headline becomes the lead."""
    dice = tuple(die for event in outcome.events for die in event.dice)
    text = details([event.words for event in outcome.events])
    text.remarks = tuple(each for event in outcome.events for each in remarks_of(event.text))
    lead = part_played(names, outcome.headline)
    if all(event.for_players is None for event in outcome.events):
        return Event(text, dice, lead)
    for_players = [
        each.words if each.for_players is None else each.for_players for each in outcome.events
    ]
    return Event(text, dice, lead, details([lead, *filter(None, for_players)]))


def skipping(names: Iterable[str], why: str) -> Event:
    return Event(why, lead=skipped(list(names)))


def skipping_absent(names: Sequence[str]) -> list[Event]:
    """The line of a group's result that names those who miss this evening, if anyone does."""
    return [skipping(names, sentence("absent_skipped", "Absent."))] if names else []


def gather(
    names: Mapping[str, str],
    act: Callable[[str], Outcome[Any, Any]],
    changes: Callable[[str, Any], Iterable[Change]],
) -> tuple[Parts, list[Event]]:
    """Calls `act` for each member. Returns their outcomes, and events with refusals listed last.

    `changes` lists the changes to show for a member, given their key and their new sheet. Members
    share one event if they rolled no dice, and their words and changes are all the same.
    """
    parts: dict[str, Outcome[Any, Any]] = {}
    alike: dict[object, list[str]] = {}
    refused: dict[str, list[str]] = {}
    for key, name in names.items():
        try:
            with asking(name):
                part = parts[key] = act(key)
        except RefusedError as refusal:
            refused.setdefault(refusal.args[0], []).append(name)
        else:
            has_dice = any(event.dice for event in part.events)
            shown = (part.headline, *part.events, *changes(key, part.sheet))
            alike.setdefault(key if has_dice else shown, []).append(key)
    if not parts:
        raise RefusedError(nobody_can(refused))
    lines = [in_brief(parts[same[0]], *(names[key] for key in same)) for same in alike.values()]
    return parts, [*lines, *(skipping(who, why) for why, who in refused.items())]
