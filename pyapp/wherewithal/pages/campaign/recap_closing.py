"""Where everyone ended an evening, from what all may see of the sheets and the shared state."""

from collections.abc import Iterator

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.player_view import player_view
from wherewithal.engine.visibility import public_copy
from wherewithal.pages.campaign.recap_story import Item, counted
from wherewithal.text.words import with_full_stop


def _state(character: Character) -> Iterator[str]:
    for game in character.games:
        view, sheet = player_view(game), character.sheets[game]
        if not (glance := view.glance(sheet)):
            continue
        if not getattr(sheet, "dead", False):
            yield f"{glance.track} {glance.now} of {glance.top}"
            yield from view.lasting(sheet)
        yield from glance.states
    yield from character.conditions


def closing(table: Table) -> Iterator[Item]:
    """The characters who were present, what they share, and the clocks that are still running."""
    campaign, seated = table.campaign, table.seated
    present = [public_copy(seated[seat]) for seat in campaign.present if seat in seated]
    for character in present:
        if state := ", ".join(_state(character)):
            yield Item(f"{character.title}:", with_full_stop(state))
    for game in TITLES:
        if game not in campaign.shared:
            continue
        shared = public_copy(campaign.state(game))
        for heading, things in player_view(game).lasting_shared(shared).items():
            if things:
                yield Item(f"{heading}:", with_full_stop(counted(things)))
    for clock in campaign.shown_clocks:
        if 0 < clock.filled < clock.size:
            yield Item(f"{clock.label}:", f"{clock.filled} of {clock.size}.")
