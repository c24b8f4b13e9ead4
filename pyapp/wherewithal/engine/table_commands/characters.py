"""Commands for a character as a whole: name, emblem, notes, sheets, drafts and tray rolls."""

from dataclasses import replace

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey, making_rules, no_draft
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.character import Token
from wherewithal.engine.model.names import unnamed
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, Outcome, as_sentence
from wherewithal.engine.reducer import Played
from wherewithal.schema import Line, Name, Notes
from wherewithal.text.words import phrase, sentence


@phrase
def renamed(name: str) -> str:
    return f"Renamed to {name}"


@phrase
def sheet_added(title: str) -> str:
    return f"Added a {title} sheet"


@phrase
def sheet_removed(title: str) -> str:
    return f"Removed the {title} sheet"


@phrase
def thrown(notation: str, outcome: str, purpose: str | None) -> str:
    return f"{purpose} ({notation}): {outcome}" if purpose else f"{notation}: {outcome}"


@phrase
def one_die_shows(total: int, *, of_several: bool) -> str:
    return f"The kept die shows {total}." if of_several else f"The die shows {total}."


@bookkeeping
def rename(table: Table, who: Name, name: Name) -> Played:
    after = replace(table.character(who), name=name)
    return Outcome(table.before_rename(who, name).with_character(who, after), renamed(name))


@bookkeeping
def choose_emblem(table: Table, who: Name, emblem: Token, colour: Token) -> Played:
    after = replace(table.character(who), emblem=emblem, colour=colour)
    return Outcome(
        table.with_character(who, after), sentence("emblem_chosen", "New emblem and colour")
    )


@bookkeeping
def write_notes(table: Table, who: Name, notes: Notes, was: Notes | None = None) -> Played:
    """Saves notes. `was` is the text that the writer started from.

    If the notes have changed elsewhere since then, both texts are kept.
    """
    character, events = table.character(who), []
    if was is not None and character.notes not in (was, notes):
        notes = f"{character.notes}\n\n{notes.removeprefix(was).lstrip()}"
        events = [
            Event(
                sentence(
                    "both_notes_kept", "They had also changed elsewhere, so both texts are kept."
                )
            )
        ]
    after = replace(character, notes=notes)
    return Outcome(
        table.with_character(who, after), sentence("notes_edited", "Notes edited"), events
    )


@bookkeeping
def add_sheet(table: Table, who: Name, game: GameKey) -> Played:
    sheet = table.character(who).sheets.get(game, {})
    return Outcome(table.with_sheet(who, game, sheet), sheet_added(TITLES[game]))


@bookkeeping
def remove_sheet(table: Table, who: Name, game: GameKey) -> Played:
    character = table.character(who)
    after = replace(
        character, sheets={g: each for g, each in character.sheets.items() if g != game}
    )
    return Outcome(table.with_character(who, after), sheet_removed(TITLES[game]))


def _draft(table: Table, who: str, game: str) -> object:
    if game not in table.character(who).drafts:
        raise RefusedError(no_draft())
    return table.character(who).drafts[game]


@bookkeeping
def restart_draft(table: Table, who: Name, game: GameKey) -> Played:
    blank = making_rules(game).restart(_draft(table, who, game))
    return Outcome(table.with_draft(who, game, blank), sentence("started_again", "Started again"))


@bookkeeping
def finish_draft(table: Table, who: Name, game: GameKey) -> Played:
    character, draft, making = table.character(who), _draft(table, who, game), making_rules(game)
    made = making.finish(draft)
    after = replace(
        character,
        name=character.name or unnamed(),
        sheets={**character.sheets, game: made.sheet},
        drafts={g: each for g, each in character.drafts.items() if g != game},
        notes="\n\n".join(filter(None, [making.notes(draft), character.notes])),
    )
    table = table.with_character(who, after)
    is_seated = table.campaign_id and who in table.campaign.seats
    if is_seated and (joined := making.join(table.party(game), who, draft)):
        table = table.with_party(game, joined.sheet)
        made = replace(made, events=[*made.events, *joined.events])
    return made.about(table)


@public
@bookkeeping
def note(table: Table, text: Line, who: Name | None = None, *, for_recap: bool = True) -> Played:
    """Adds a line to a character's log, or to the campaign's and its recap."""
    outcome: Played = Outcome(table, text)
    return outcome.highlighted() if for_recap and not who else outcome


@bookkeeping
def throw(
    table: Table,
    text: Line,
    who: Name | None = None,
    *,
    purpose: Name | None = None,
    dice: Dice = SECURE,
) -> Played:
    """Roll dice notation. It is logged, under its `purpose` if it has one, and changes nothing."""
    from wherewithal.dice.notation import parse  # Only the tray needs it.

    expression = parse(text)
    roll = expression.roll(dice)
    is_one_die = roll.working == str(roll.total)
    said = (
        one_die_shows(roll.total, of_several=len(roll.dice) > 1)
        if is_one_die
        else as_sentence(roll.working)
    )
    headline = thrown(expression.typed, roll.headline, purpose)
    return Outcome(table, headline, [Event(said, roll.dice)], {"total": roll.total})
