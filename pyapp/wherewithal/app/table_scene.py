"""Kodranni's scene at the GM's table: opposed rolls, the Tide and Omen faces."""

from dataclasses import replace

from htpy import Node

from wherewithal.app.app import App
from wherewithal.app.registry import Tap, action, dialog
from wherewithal.dice import RefusedError
from wherewithal.games import Outcome
from wherewithal.games.core import NoResult
from wherewithal.games.kodranni.tide import Tide, linked_roll, pushed
from wherewithal.schema import Json
from wherewithal.table import opposed
from wherewithal.table.changes import Change, commit, shown_step, told
from wherewithal.table.party import Opponent, Party, SceneOmen
from wherewithal.table.record import Record
from wherewithal.views.controls import button, opens, ui
from wherewithal.views.kodranni.plan import read_plan
from wherewithal.views.panels import Dialog
from wherewithal.views.party import opposed as opposed_view
from wherewithal.views.party import scene


def change_party(app: App, after: Party, headline: str) -> None:
    commit(app.shelf, [Change(app.page.subject(), after, headline)])


def _participants(app: App) -> dict[str, Record | Opponent]:
    party, *members = app.page.records()
    found: dict[str, Record | Opponent] = {m.id: m for m in members if "kodranni" in m.value.sheets}
    return found | {each.id: each for each in party.value.opponents if each.game == "kodranni"}


def _contender(app: App, given: Json) -> opposed.Contender:
    who = _participants(app).get(given["seat"])
    if not who:
        raise RefusedError("One of the two has left the table.")
    if isinstance(who, Opponent):
        return opposed.Contender(who, {})
    step = read_plan(who.value.sheets["kodranni"], given).step(given.get("exertion", 0))
    return opposed.Contender(who, step)


@action
def opposed_roll(app: App, tap: Tap) -> None:
    first, second = (_contender(app, tap.args[key]) for key in ("first", "second"))
    party = app.page.subject()
    commit(app.shelf, opposed.opposed_roll(party, first, second, tap.dice, tap.args.get("side")))
    # The next roll starts from this one, but Exertion is a fresh decision each time.
    kept = {
        key: {name: value for name, value in tap.args[key].items() if name != "exertion"}
        for key in ("first", "second")
    }
    app.picks["opposed"] = {**tap.args, **kept}


@dialog
def opposed_dialog(app: App, tap: Tap) -> Dialog:
    seats = {
        seat: who.value if isinstance(who, Record) else who
        for seat, who in _participants(app).items()
    }
    odds = app.settings["odds"] and app.host.has("icepool")
    given = {**app.picks.get("opposed", {}), **tap.args}
    return opposed_view.opposed_dialog(seats, app.page.subject().value.tide, given, odds=odds)


def follow_up(app: App) -> Node:
    """After an opposed roll, the way to apply the Harm that it suggests."""
    step = shown_step(app.page.subject())
    if not step or not (roll := step.roll):
        return None
    loser = _participants(app).get(roll["loser"])
    if isinstance(loser, Record):
        harm = opens("harm", points=roll["margin"], who=loser.id, game="kodranni")
        return button(f"Harm for {loser.value.name}…", harm)
    if loser and roll["harm"]:
        harm = ui("adjust_opponent", seat=loser.id, amount=roll["harm"])
        return button(f"{roll['harm']} Harm for {loser.name}", harm)
    return None


def _tide(app: App) -> Tide:
    tide: Tide | None = app.page.subject().value.tide
    if not tide:
        raise RefusedError("No Tide is running.")
    return tide


def _move(app: App, outcome: Outcome[Tide, NoResult]) -> None:
    party = app.page.subject()
    commit(app.shelf, [told(party, replace(party.value, tide=outcome.sheet), outcome)])


@action
def set_tide(app: App, tap: Tap) -> None:
    tide = app.page.subject().value.tide_from(tap.args["values"])
    _move(app, Outcome(tide, f"The Tide stands at {tide.marker}, on a bar from 0 to {tide.end}"))


@action
def push_tide(app: App, tap: Tap) -> None:
    _move(app, pushed(_tide(app), tap.args["steps"], []))


@action
def link_roll(app: App, tap: Tap) -> None:
    margin = tap.args["margin"] * (1 if tap.args["winner"] == "a" else -1)
    _move(app, linked_roll(_tide(app), margin, tap.args["omen"]))


@action
def end_tide(app: App, _tap: Tap) -> None:
    change_party(app, replace(app.page.subject().value, tide=None), "The Tide ends")


@action
def set_omen(app: App, tap: Tap) -> None:
    party, face, meaning = app.page.subject().value, tap.args["face"], tap.args.get("meaning")
    omens = [omen for omen in party.omens if omen.face != face]
    omens += [SceneOmen(face, meaning)] if meaning else []
    after = replace(party, omens=sorted(omens, key=lambda omen: omen.face))
    change_party(app, after, f"Omen {face}: {meaning or 'no meaning'}")


@dialog
def tide_dialog(app: App, _tap: Tap) -> Dialog:
    return scene.tide_dialog(app.page.subject().value.tide)


@dialog
def tide_roll_dialog(app: App, _tap: Tap) -> Dialog:
    return scene.tide_roll_dialog(_tide(app))


@dialog
def omen_dialog(_app: App, _tap: Tap) -> Dialog:
    return scene.omen_dialog()
