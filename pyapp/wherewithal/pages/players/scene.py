"""Gathers what the players' screen shows, and passes all of it through the visibility function."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from wherewithal.engine.model.character import Character
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.model.table import Table
from wherewithal.engine.visibility import public_copy
from wherewithal.schema import Checked
from wherewithal.ui.kit.emblems import Badge, foe_badge
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.players import players_ui
from wherewithal.ui.shell.page import Logged

# A roll that is further back in the log than this is no longer news.
_RECENT_ENTRIES = 50


@dataclass(frozen=True)
class Figure(Checked):
    """An opponent or an ally, as someone who stands in the room would describe them."""

    name: str
    badge: Badge
    looks: str = ""
    is_ally: bool = False
    is_fallen: bool = False

    public = ("name", "badge", "looks", "is_ally", "is_fallen")


@dataclass(frozen=True)
class Scene(Checked):
    title: str
    members: Mapping[str, Character] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    # Whose turn it is, in each game that says so.
    turns: tuple[str, ...] = ()
    # The seats of those who may act now.
    acting: tuple[str, ...] = ()
    clocks: tuple[Clock, ...] = ()
    passage: str = ""

    public = ("title", "members", "figures", "turns", "acting", "clocks", "passage")


def _figure(opponent: Character) -> Figure:
    sheets = {game: opponent.sheets[game] for game in opponent.games}
    return Figure(
        opponent.title,
        foe_badge(opponent),
        looks=next((players_ui(game).looks(sheet) for game, sheet in sheets.items()), ""),
        is_ally=opponent.ally,
        is_fallen=any(table_ui(game).is_fallen(sheet) for game, sheet in sheets.items()),
    )


def public_scene(table: Table) -> Scene:
    campaign, seated = table.campaign, table.seated
    games = dict.fromkeys(game for each in seated.values() for game in each.games)
    turns = [turn for game in games if (turn := players_ui(game).turn(table.party(game)))]
    whole = Scene(
        campaign.name,
        members={seat: seated[seat] for seat in campaign.present if seat in seated},
        figures={s: _figure(each) for s, each in seated.items() if s in campaign.opponents},
        turns=tuple(turn.words for turn in turns),
        acting=tuple(seat for turn in turns for seat in turn.acting),
        clocks=campaign.shown_clocks,
        passage=campaign.passage,
    )
    return public_copy(whole, "everyone")


def latest_roll(log: Iterable[Logged]) -> Logged | None:
    """The players' version of the newest roll that was made in the open, and is not undone."""
    for line in islice(log, _RECENT_ENTRIES):
        entry = line.entry
        has_dice = any(event.dice for event in entry.events)
        if has_dice and not (entry.private or entry.undone):
            return line.for_audience("everyone")
    return None
