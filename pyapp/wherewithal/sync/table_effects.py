"""The effects of the commands that belong to no game."""

from collections.abc import Iterator, Mapping

from wherewithal.engine.effects import (
    Command,
    Effect,
    PartyDeclaration,
    Reader,
    nothing,
    same_command,
)
from wherewithal.engine.outcome import Call
from wherewithal.engine.table_commands import (
    book_play,
    campaigns,
    characters,
    conditions,
    kept_rolls,
    roster,
    seats,
    undo,
)
from wherewithal.engine.table_commands.composite import everyone, in_turn
from wherewithal.schema import dump


def _on_one_character(call: Call) -> Iterator[tuple[str, Effect]]:
    effect = same_command(call)
    step = {key: value for key, value in effect.step.items() if key != "who"}
    yield call.arguments["who"], Effect(step)


def _house_rules(call: Call) -> Iterator[tuple[str, Effect]]:
    """They reach everyone who is seated by it, or whose house rules it sets."""
    campaign = call.outcome.sheet.campaign
    step = {"do": campaigns.follow_house_rules.__name__, "switches": dump(campaign.house_rules)}
    for who in campaign.members if campaign.house_rules else ():
        if call.command is campaigns.set_house_rules or who not in call.before.campaign.seats:
            yield who, Effect(step)


def _seating(call: Call) -> Iterator[tuple[str, Effect]]:
    """A newcomer follows the house rules, and may have been given another colour."""
    yield from _house_rules(call)
    after = call.outcome.sheet
    for who, character in after.seated.items():
        if character.colour != call.before.character(who).colour:
            step = {"emblem": character.emblem, "colour": character.colour}
            yield who, Effect({"do": characters.choose_emblem.__name__, **step})


# A phone runs no other command of these for a table. None of them reaches a player's notes.
ON_ONE_CHARACTER: tuple[Command, ...] = (
    characters.rename,
    characters.choose_emblem,
    characters.add_sheet,
    characters.remove_sheet,
    characters.restart_draft,
    characters.finish_draft,
    conditions.mark_condition,
    conditions.unmark_condition,
    kept_rolls.keep_roll,
    kept_rolls.forget_roll,
    campaigns.follow_house_rules,
)
# These are made of other commands, whose effects are theirs.
COMPOSITE: tuple[Command, ...] = (everyone, in_turn)
_STAYING_AT_THE_TABLE: tuple[Command, ...] = (
    book_play.bring_in_creature,
    book_play.hide_passage,
    book_play.log_roll,
    book_play.pin_clock,
    book_play.show_clock,
    book_play.show_passage,
    book_play.tick_clock,
    characters.note,
    characters.throw,
    characters.write_notes,
    roster.add_opponents,
    roster.bring_in,
    roster.prepare,
    roster.prepare_group,
    roster.strike_off,
    campaigns.archive,
    campaigns.rename_campaign,
    campaigns.set_absent,
    campaigns.write_gm_notes,
    seats.change_sides,
    seats.free_seats,
    seats.set_opponent,
    seats.swap_seats,
    seats.unseat,
    # What these take back is in their move's patches.
    undo.undo,
    undo.redo,
)

DECLARATIONS: Mapping[Command, PartyDeclaration] = {
    **dict.fromkeys(ON_ONE_CHARACTER, _on_one_character),
    **dict.fromkeys(_STAYING_AT_THE_TABLE, nothing),
    campaigns.set_house_rules: _house_rules,
    seats.seat: _seating,
    seats.seat_several: _seating,
}

SETS: Mapping[Command, Reader] = {
    characters.rename: lambda character, _arguments: {"name": character.name},
    characters.choose_emblem: lambda character, _arguments: {
        "emblem": character.emblem,
        "colour": character.colour,
    },
}
