"""A widget's options, which come as text from a URL's fragment or an element's attributes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import Annotated, Literal, NamedTuple

from wherewithal.dice import RefusedError
from wherewithal.embed.widget.changes import changed
from wherewithal.embed.widget.example import Values, values_on
from wherewithal.engine.catalogue import TITLES, GameKey, rules
from wherewithal.engine.model.character import Character, sample
from wherewithal.schema import Checked, InvalidError, Json, Name, as_object, at, at_most, dump, load
from wherewithal.script import ALONE, Script, read_script
from wherewithal.store.transfer.links import MAX_UNPACKED_BYTES, code_in, read_link
from wherewithal.text.json_text import read_json
from wherewithal.ui.kit.mechanics import Mechanic, mechanics_of

MAX_EXAMPLE_STEPS = 500
MAX_TEXT = 2_000
# These draw the whole sheet. They differ only in where its values come from.
WHOLE_SHEET = ("sheet", "example", "character")
_SOURCES = ("sheet", "changes", "script", "share", "text")
_json = partial(read_json, limit=MAX_UNPACKED_BYTES)


@dataclass(frozen=True)
class Given(Checked):
    """The options as the author wrote them."""

    game: GameKey | None = None
    widget: str = "sheet"
    name: Name | None = None
    sheet: str | None = None
    changes: str | None = None
    script: str | None = None
    share: str | None = None
    text: Annotated[str, at_most(MAX_TEXT, "characters")] | None = None
    picks: str = "{}"
    dice: str = ""
    odds: Literal["on", "off"] = "on"
    size: Literal["full", "compact"] = "full"
    theme: Literal["auto", "page", "light", "dark"] = "auto"


class Options(NamedTuple):
    """The options once they are checked, with the widget's starting values worked out."""

    widget: str
    odds: bool
    is_compact: bool
    dice: str = ""
    # The games whose sheets the reader may look at. The dice tray has none.
    games: tuple[str, ...] = ()
    title: str = ""
    start: Values = MappingProxyType({})
    script: Script | None = None
    share: str = ""
    text: str = ""
    picks: Mapping[str, object] = MappingProxyType({})

    @property
    def mechanic(self) -> Mechanic | None:
        return mechanics_of(self.games[0]).get(self.widget) if self.games else None


def mechanics() -> dict[str, str]:
    """Each single mechanic, with its game."""
    return {name: game for game in TITLES for name in mechanics_of(game)}


def usual_values(game: str, widget: str) -> Json:
    """Returns a widget's default sheet or party, to which the `changes` option is applied."""
    mechanic = mechanics_of(game).get(widget)
    if mechanic and mechanic.party:
        party = _party(game, mechanic.party)
        return {
            "members": dump(party.members, brief=True),
            "campaign": dump(party.campaign, brief=True),
        }
    sheet: Json = dump(sample(game).sheet(game), brief=True)
    return sheet


def _party(game: str, values: object) -> Script:
    return read_script({"game": game, "steps": [], **as_object(values)})


def read_options(values: Mapping[str, str]) -> Options:
    given = load(Given, values)
    options = Options(given.widget, given.odds == "on", given.size == "compact", given.dice)
    if given.widget == "dice":
        if given.dice:
            from wherewithal.dice.notation import parse  # A sheet does without it.

            at("dice", parse, given.dice)
        return options
    sources = [key for key in _SOURCES if getattr(given, key) is not None]
    if len(sources) > 1:
        raise InvalidError(f"give only one of {' and '.join(sources)}")
    if given.script is not None:
        options = _from_script(options, at("script", _example, given.script))
    elif given.share is not None:
        options = _from_link(options, given.share)
    else:
        options = _from_values(options, given)
    game = given.game or next(iter(options.games), "")
    if game not in options.games:
        raise InvalidError(f"is {game}, but the {sources[0]} is for another game", "game")
    if given.game or given.widget not in WHOLE_SHEET:
        own = given.game or mechanics().get(given.widget)
        options = options._replace(games=(own if own and own in options.games else game,))
    _check_combination(options)
    picks = at("picks", lambda text: dict(as_object(_json(text))), given.picks)
    return options._replace(title=given.name or options.title, picks=picks)


def _check_combination(options: Options) -> None:
    game, mechanic = options.games[0], options.mechanic
    if not mechanic and options.widget not in WHOLE_SHEET:
        known = ", ".join(["sheet", *mechanics_of(game)])
        raise InvalidError(f"must be one of {known} for {game}", "widget")
    if not mechanic and options.is_compact:
        raise InvalidError("can be compact only for a single mechanic or the dice", "size")
    if mechanic and bool(mechanic.party) == (ALONE in options.start):
        wanted = "a script with members" if mechanic.party else "one sheet, not members"
        raise InvalidError(f"is {options.widget}, which takes {wanted}", "widget")
    if mechanic and mechanic.reader and not options.text:
        raise InvalidError(f"is {options.widget}, which takes its values as text", "widget")


def _example(text: str) -> Script:
    script = read_script(_json(text))
    if len(script.steps) > MAX_EXAMPLE_STEPS:
        raise InvalidError(f"an example holds at most {MAX_EXAMPLE_STEPS} steps", "steps")
    return script


def _from_script(options: Options, script: Script) -> Options:
    name = script.name.strip()[:120]
    alone = {ALONE: Character(name or "Example", {script.game: script.sheet})}
    return options._replace(
        games=(script.game,),
        title=script.title.strip() or name or ("A worked example" if script.steps else "Try it"),
        start=values_on(script.table) if script.members else alone,
        script=script if script.steps else None,
    )


def _from_link(options: Options, link: str) -> Options:
    character = at("share", read_link, link).value
    assert isinstance(character, Character)
    return options._replace(
        games=tuple(character.games),
        title=character.name,
        start={ALONE: character},
        share=code_in(link),
    )


def _from_values(options: Options, given: Given) -> Options:
    game = given.game or mechanics().get(given.widget)
    if not game:
        raise InvalidError(f"is missing; give one of {', '.join(TITLES)}", "game")
    options = options._replace(games=(game,), title="Try it")
    mechanic = options.mechanic
    if mechanic and mechanic.reader and given.sheet is None and given.changes is None:
        text = mechanic.reader.example if given.text is None else given.text
        try:
            opponent = mechanic.reader.read(text)
        except RefusedError as refusal:
            raise InvalidError(str(refusal), "text") from None
        opponent = replace(opponent, name=given.name or opponent.name)
        return options._replace(title=opponent.name, start={ALONE: opponent}, text=text)
    if given.text is not None:
        raise InvalidError(f"is not an option of the {given.widget} widget", "text")
    if given.sheet is not None:
        sheet = at("sheet", lambda text: load(rules(game).sheet, _json(text)), given.sheet)
        return options._replace(start={ALONE: Character("Try it", {game: sheet})})

    def start(changes: str) -> Values:
        values = changed(usual_values(game, given.widget), as_object(_json(changes)))
        if mechanic and mechanic.party:
            return values_on(_party(game, values).table)
        return {ALONE: Character(rules(game).sample_name, {game: load(rules(game).sheet, values)})}

    title = options.title if mechanic else rules(game).sample_name
    return options._replace(title=title, start=at("changes", start, given.changes or "{}"))
