"""What a Kodranni player sees of the table on their own device, and may ask of it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from wherewithal.engine.changes import Changes
from wherewithal.engine.commands import OMITTED, step_of
from wherewithal.engine.player_view import Contest, Fact, Glance, Offer, PlayerView, Seen, Status
from wherewithal.games.kodranni.campaign import FORTUNE_NAMES, Campaign, Party
from wherewithal.games.kodranni.community.changes import changes, now_routed, tide_is_over
from wherewithal.games.kodranni.lists import among
from wherewithal.games.kodranni.scenes.answers import tide_corrections
from wherewithal.games.kodranni.scenes.scene import link_roll
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.tide import Side, Tide
from wherewithal.text.words import count, kind_of, phrase

# Updates in format 2 ask for this. A roll now moves the Tide through `Sheet.sent_rolls`.
_LINK = Offer("", "Move the Tide", step_of(link_roll, OMITTED), ("margin", "omen"))


def _trimmed(shared: Campaign, names: Mapping[str, str]) -> Campaign:
    """Only what a phone shows of the community. The rest is no secret, but links must be short."""
    party = Party({}, shared, names)
    own = [each.name for each in party.persons if each.member in names]
    return replace(
        shared,
        myths=tuple(replace(myth, tale="") for myth in shared.active_myths),
        ranks={name: held for name, held in shared.ranks.items() if among(own, name)},
        outsiders=tuple(name for name in shared.outsiders if among(own, name)),
        sides={key: side for key, side in shared.sides.items() if key in names},
    )


def _party(seen: Seen) -> Party:
    return Party({}, seen.shared, seen.names)


def _glance(sheet: Sheet) -> Glance:
    harm = (f"{track.title()} {level}" for track, level in sheet.harm.items() if level)
    states = tuple(harm)
    if sheet.dead:
        states = ("Dead",)
    elif sheet.dying:
        states = ("Dying", *states)
    return Glance("Exertion", sheet.exertion, sheet.exertion_max, states)


def _tide(tide: Tide) -> Contest:
    def side(which: Side, steps: int) -> tuple[str, str]:
        return tide.name(which), f"{count(steps, 'step')} from a rout" if steps else "Routed"

    return Contest(side("a", tide.marker), side("b", tide.end - tide.marker), tide.marker, tide.end)


def _describe(seen: Seen) -> dict[str, Fact]:
    shared: Campaign = seen.shared
    ranks = shared.ranks_of(_party(seen).person(seen.who).name)
    return {
        "The Tide": _tide(shared.tide) if shared.tide else "",
        "Ruler": shared.ruler or "",
        "Scene Omens": [f"{omen.face}: {omen.meaning}" for omen in shared.omens],
        "Myths": [myth.title for myth in shared.active_myths],
        "Fortunes": [f"{key.title()}: {FORTUNE_NAMES[n]}" for key, n in shared.fortunes.items()],
        "Your standing": [f"{rank.title()} in {axis}" for axis, rank in ranks.items()],
    }


def _lasting_shared(shared: Campaign) -> dict[str, list[str]]:
    return {
        "Ruler": [shared.ruler] if shared.ruler else [],
        "Myths": [myth.title for myth in shared.active_myths],
        "Fortunes": [f"{key.title()} {FORTUNE_NAMES[n]}" for key, n in shared.fortunes.items()],
    }


def _own_side(seen: Seen) -> Side:
    side: Side = seen.shared.sides.get(seen.who, "a")
    return side


@phrase
def tide_stands(ours: int, theirs: int) -> str:
    return f"Tide {ours} vs {theirs}"


def _status(seen: Seen) -> Status | None:
    """Each side's steps from a rout, the player's own first."""
    if not (tide := seen.shared.tide):
        return None
    if tide.routed:
        return Status(now_routed(tide.routed))
    ours, theirs = tide.marker, tide.end - tide.marker
    if _own_side(seen) == "b":
        ours, theirs = theirs, ours
    return Status(tide_stands(ours, theirs))


def _public_turning_points(was: Seen, now: Seen) -> Changes:
    """What a player is told of: a new Myth, a new Ruler, a rout, and their own new tiers."""
    name = now.names.get(now.who, "")
    # A rename is no turning point, so the old state is given the new names before comparing.
    known = replace(was.shared, persons=_party(was).persons)
    names = {each.key: each.name for each in _party(now).persons}
    for person in known.persons:
        if person.key in names:
            known = known.renamed(person.name, known.free_name(names[person.key], person.name))
    old, new = (_trimmed(each, {now.who: name}) for each in (known, now.shared))
    for point in changes(old, new):
        if new.tide and kind_of(point.label) == "now_routed":
            is_own = new.tide.routed == new.tide.name(_own_side(now))
            yield point._replace(tone="bad" if is_own else "good", next=tide_is_over())
        elif point.next:
            yield point


def _offers(seen: Seen) -> Iterator[Offer]:
    if seen.shared.tide and not seen.shared.tide.routed:
        yield _LINK


PLAYER_VIEW = PlayerView(
    trimmed=_trimmed,
    describe=_describe,
    when_gone={"The Tide": "It has ended", "Your standing": "Not placed"},
    status=_status,
    turning_points=_public_turning_points,
    glance=_glance,
    lasting_shared=_lasting_shared,
    offers=_offers,
    after_update=tide_corrections,
)
