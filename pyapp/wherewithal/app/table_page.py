"""The GM's table: its page, its seats, and actions for everyone."""

from collections.abc import Iterator
from dataclasses import replace

from htpy import Node

from wherewithal.app import playing, table_scene
from wherewithal.app.app import App, AppPage
from wherewithal.app.registry import Tap, action, dialog
from wherewithal.dice import RefusedError
from wherewithal.games import TITLES
from wherewithal.games.core import Event
from wherewithal.schema import load
from wherewithal.table import group
from wherewithal.table.changes import Change, commit, last_roll
from wherewithal.table.formats import PARTY_ID, new_id
from wherewithal.table.opposed import opponent_roll
from wherewithal.table.party import Opponent, Party
from wherewithal.table.record import Record
from wherewithal.views import frame
from wherewithal.views.panels import Dialog
from wherewithal.views.party import dialogs, scene, seats
from wherewithal.views.results import Line


class TablePage(AppPage):
    help = dialogs.HELP

    def records(self) -> list[Record]:
        party = self.app.shelf.get(PARTY_ID) or Record(PARTY_ID, Party())
        members = map(self.app.shelf.get, party.value.members)
        return [party, *(each for each in members if each and not each.deleted)]

    def lines(self) -> Iterator[Line]:
        party, *members = self.records()
        return group.shared_log(party, members)

    def draw(self) -> Node:
        app, (record, *members) = self.app, self.records()
        party: Party = record.value
        cards = {m.id: seats.member(m.id, m.value, has_turn=m.id == party.turn) for m in members}
        cards |= {o.id: seats.opponent(o, has_turn=o.id == party.turn) for o in party.opponents}
        played = {game for each in members for game in each.value.sheets}
        played |= {each.game for each in party.opponents}
        order = list(group.turn_order(party, members).items())
        content = seats.table(
            seats.group_actions([game for game in TITLES if game in played], order, party.turn),
            scene.tide_panel(party.tide) if party.tide else None,
            [cards[seat] for seat in party.seats if seat in cards],
            bool("kodranni" in played or party.tide or party.omens)
            and [None if party.tide else scene.tide_panel(None), scene.omens_panel(party.omens)],
        )
        who, latest = self.last_result() or ("", None)
        follow_up = (
            self._follow_up(members, latest.at) if who and latest else table_scene.follow_up(app)
        )
        rail = app.rail(follow_up, apart=not who)
        top = frame.top_bar("The GM's table", steps=app.steps())
        notices = [app.notices(), app.damage()]
        return frame.page("table", None, top, notices, frame.with_rail(content, rail), context={})

    def _follow_up(self, members: list[Record], at: int) -> Node:
        """What can be added to the latest result, which is one member's."""
        for each in members:
            roll = last_roll(each)
            if roll and each.history.undo[-1].at == at:
                return seats.about(each.id, roll["game"], playing.follow_up(each, roll["game"]))
        return None


def _name(app: App, seat: str) -> str:
    party: Party = app.page.subject().value
    return str((party.opponent(seat) or app.page.subject(seat).value).name)


def _opponent(app: App, tap: Tap) -> Opponent:
    party: Party = app.page.subject().value
    if not (found := party.opponent(tap.args["seat"])):
        raise RefusedError("That opponent has left the table.")
    return found


@action
def seat(app: App, tap: Tap) -> None:
    party, joining = app.page.subject().value, tap.args["seat"]
    if joining not in party.seats:
        after = replace(party, seats=(*party.seats, joining))
        table_scene.change_party(app, after, f"{_name(app, joining)} joins the table")


@action
def unseat(app: App, tap: Tap) -> None:
    after = app.page.subject().value.without(tap.args["seat"])
    table_scene.change_party(app, after, f"{_name(app, tap.args['seat'])} leaves the table")


@action
def move_seat(app: App, tap: Tap) -> None:
    moving = tap.args["seat"]
    after = app.page.subject().value.swapped(moving, tap.args["other"])
    headline = f"{_name(app, moving)} changes seats with {_name(app, tap.args['other'])}"
    table_scene.change_party(app, after, headline)


@action
def set_opponent(app: App, tap: Tap) -> None:
    opponent = load(Opponent, {**tap.args["values"], "id": tap.args["seat"] or new_id()})
    after = app.page.subject().value.with_opponent(opponent)
    table_scene.change_party(app, after, f"Opponent: {opponent.name}")


@action
def adjust_opponent(app: App, tap: Tap) -> None:
    old, record = _opponent(app, tap), app.page.subject()
    new = replace(old, points=max(0, old.points + tap.args["amount"]))
    events = [Event(f"{seats.points_name(old.game)} {old.points} → {new.points}.")]
    commit(app.shelf, [Change(record, record.value.with_opponent(new), old.name, events)])


@action
def roll_opponent(app: App, tap: Tap) -> None:
    commit(app.shelf, [opponent_roll(app.page.subject(), _opponent(app, tap), tap.dice)])


@action
def everyone(app: App, tap: Tap) -> None:
    party, *members = app.page.records()
    title, steps, choices = tap.args["title"], tap.args["steps"], tap.args.get("choices", {})
    commit(app.shelf, group.for_everyone(party, members, title, steps, tap.dice, choices))


@action
def next_turn(app: App, tap: Tap) -> None:
    party, *members = app.page.records()
    commit(app.shelf, group.next_turn(party, members, tap.dice))


@dialog
def join_dialog(app: App, _tap: Tap) -> Dialog:
    return dialogs.join_dialog(app.shelf.summaries(), app.page.subject().value.seats)


@dialog
def seat_dialog(app: App, tap: Tap) -> Dialog:
    taken = tap.args["seat"]
    party, *members = app.page.records()
    present = {each.id for each in (*members, *party.value.opponents)}
    order = [seat for seat in party.value.seats if seat in present]
    if taken not in order:
        raise RefusedError("They have left the table.")
    is_opponent = bool(party.value.opponent(taken))
    return dialogs.seat_dialog(taken, _name(app, taken), order, is_opponent=is_opponent)


@dialog
def quick_opponent_dialog(app: App, tap: Tap) -> Dialog:
    old = _opponent(app, tap) if tap.args.get("seat") else None
    games = [game for each in app.page.records()[1:] for game in each.value.sheets]
    usual = old.game if old else max(TITLES, key=games.count)
    return dialogs.opponent_dialog(old, tap.args.get("values", {}).get("game", usual))


@dialog
def group_stress_dialog(app: App, _tap: Tap) -> Dialog:
    members = [record.value for record in app.page.records()[1:]]
    return dialogs.stress_dialog(members if app.settings["odds"] else [])


@dialog
def group_award_dialog(_app: App, _tap: Tap) -> Dialog:
    return dialogs.award_dialog()
