"""Commands made of other commands: one for everyone, and several in turn. Each is one move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey, rules
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.party import gather, skipping_absent
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import NeedsChoiceError, NoResult, Outcome, S
from wherewithal.engine.reducer import Played, made_by, run
from wherewithal.engine.summary import own_changes
from wherewithal.schema import Json, Name, at_most, checker, not_empty
from wherewithal.text.words import phrase, sentence

Steps = Annotated[tuple[Json, ...], at_most(200), not_empty]
_game = checker(GameKey)


@phrase
def lacks_sheet(titles: Iterable[str]) -> str:
    return f"No {' or '.join(titles)} sheet."


@phrase
def several(headlines: Iterable[str]) -> str:
    return ". ".join(headlines)


def _as_one(after: S, outcomes: Sequence[Outcome[Any, Any]]) -> Outcome[S, NoResult]:
    headline = several(list(dict.fromkeys(each.headline for each in outcomes)))
    events = [event for each in outcomes for event in each.events]
    return Outcome(
        after,
        headline,
        events,
        outcomes[0].result,
        outcomes[0].tone,
        is_private=any(each.is_private for each in outcomes),
        calls=tuple(call for each in outcomes for call in each.calls),
        highlights=[highlight for each in outcomes for highlight in each.highlights],
    )


def _for_one(
    key: str, character: Character, steps: Sequence[Json], answers: Json, dice: Dice
) -> Outcome[Character, NoResult]:
    """Plays the steps for one character. A refused step is skipped, unless all are refused."""
    outcomes, refusal = [], None
    for step in (each for each in steps if each["game"] in character.sheets):
        game, own = step["game"], {name: value for name, value in step.items() if name != "game"}
        commands, sheet = rules(game).commands, character.sheets[game]
        try:
            try:
                outcome = commands.run(sheet, own, dice)
            except NeedsChoiceError as need:
                if need.argument not in answers:
                    need.within = ("choices", key)
                    raise
                outcome = commands.run(sheet, {**own, **answers}, dice)
        except RefusedError as error:
            refusal = refusal or error
        else:
            character = character.with_sheet(game, outcome.sheet)
            outcomes.append(made_by(key, outcome))
    if not outcomes:
        titles = list(dict.fromkeys(TITLES[each["game"]] for each in steps))
        raise refusal or RefusedError(lacks_sheet(titles))
    return _as_one(character, outcomes)


@public
@bookkeeping
def everyone(
    table: Table,
    steps: Steps,
    *,
    game: GameKey | None = None,
    title: Name | None = None,
    only: Annotated[tuple[Name, ...], at_most(100), not_empty] | None = None,
    choices: Mapping[Name, Json] | None = None,
    dice: Dice = SECURE,
) -> Played:
    """Plays sheet commands for each member. In a mixed party, each step names its `game`."""
    steps = tuple({**step, "game": _game(step.get("game", game))} for step in steps)
    seated = table.seated
    chosen = [seat for seat in table.campaign.present if seat in seated] if only is None else only
    names = {key: table.character(key).title for key in chosen}
    parts, events = gather(
        names,
        lambda key: _for_one(key, table.character(key), steps, (choices or {}).get(key, {}), dice),
        lambda key, after: own_changes(table.character(key), after),
    )
    absent = [seat for seat in table.campaign.absent if seat in seated] if only is None else []
    events += skipping_absent([seated[seat].title for seat in absent])
    for key, part in parts.items():
        table = table.with_character(key, part.sheet)
    if only is None:
        for step in steps:
            state = table.campaign.state(step["game"]).after_everyone(step["do"])
            table = table.with_campaign(table.campaign.with_state(step["game"], state))
    result = {
        "results": {key: part.result for key, part in parts.items()},
        "skipped": [key for key in (*names, *absent) if key not in parts],
    }
    return Outcome(
        table,
        title or sentence("everyone", "Everyone"),
        events,
        result,
        parts=parts,
        is_private=any(key in table.campaign.opponents for key in parts),
        calls=tuple(call for part in parts.values() for call in part.calls),
        highlights=[
            each._replace(name=each.name or names[key])
            for key, part in parts.items()
            for each in part.highlights
        ],
    )


@public
@bookkeeping
def in_turn(
    table: Table,
    steps: Steps,
    who: Name | None = None,
    *,
    dice: Dice = SECURE,
) -> Played:
    """Plays steps one after another, all or none. A step without its own `who` uses this one."""
    outcomes = []
    for step in steps:
        outcomes.append(run(table, {"who": who, **step} if who else step, dice))
        table = outcomes[-1].sheet
    return _as_one(table, outcomes)
