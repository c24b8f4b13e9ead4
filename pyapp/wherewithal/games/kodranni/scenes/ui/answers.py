"""What the Storyteller can make of a roll that has one side so far, or whose Marks were typed."""

import htpy as h
from htpy import Node

from wherewithal.engine.commands import OMITTED
from wherewithal.games.core import Amount
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.rolls.roll import marks_rolled
from wherewithal.games.kodranni.rolls.sent import sent_roll
from wherewithal.games.kodranni.scenes.answers import answer_roll, link_sent_roll
from wherewithal.games.kodranni.scenes.opposed import Contender
from wherewithal.games.kodranni.scenes.scene import roll_pool
from wherewithal.games.kodranni.scenes.ui import opposed
from wherewithal.games.kodranni.sheet import SentRoll
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.schema import Json, Name
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, menu, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action, dialog, do

# With more opponents than this, a result has no button for each.
_NAMED_OPPONENTS = 3


def _has_open_tide(party: Party) -> bool:
    return party.campaign.tide is not None and not party.campaign.tide.routed


def _facing(party: Party, key: str) -> list[str]:
    """The living who are on the other side from this member."""
    return [each for each in party.living if party.side(each) != party.side(key)]


def _last_sent(party: Party, key: str) -> SentRoll | None:
    sheet = party.members.get(key)
    return sheet.sent_rolls[-1] if sheet and sheet.sent_rolls else None


def _usual_answer(party: Party, key: str, other: str) -> tuple[Contender, bool]:
    """An opponent with their usual pool, and whether that roll moves the Tide."""
    is_linked = _has_open_tide(party) and party.side(key) != party.side(other)
    return Contender(who=other, pool="usual"), is_linked


@dialog
def answer(screen: Screen, form: Form, key: Name, roll: Name) -> Dialog:
    party = screen.party(Party)
    first = opposed.has_rolled(party, party.find(key))
    sent = sent_roll(first.person.sheet, roll)
    names = {who: name for who, name in opposed.everyone(party).items() if who != key}
    usual = next(iter(_facing(party, key)), opposed.STRANGER)
    second = opposed.roller(form, party, "second", "Answers", names, usual)
    stakes = opposed.stakes(form, party, first, second)
    tap = do(
        answer_roll, key, roll, second.contender,
        kind=stakes.kind, axis=stakes.axis, linked=stakes.is_linked,
    )  # fmt: skip
    submit = form.submit("Roll the answer", tap, warning="Kills" if second.is_fatal else "")
    body: Node = [h.div(".opposed")[second.fields], stakes.fields, form.actions(submit)]
    return Dialog(f"Answer {first.person.name}’s {count(sent.marks, 'Mark')}", body)


@dialog
def who_lost(screen: Screen, _form: Form, winner: Name, points: Amount) -> Dialog:
    party = screen.party(Party)
    others = sorted(party.living.keys() - {winner}, key=party.name)
    others.sort(key=lambda key: key not in _facing(party, winner))
    buttons = [button(party.name(key), wounds_ui.harm(points).by(key)) for key in others]
    return Dialog(f"Who lost by {points}?", menu(buttons))


def _harm_for_loser(party: Party, winner: str, margin: int) -> Node:
    match _facing(party, winner):
        case []:
            return None
        case [loser]:
            return button(f"Harm for {party.name(loser)}…", wounds_ui.harm(margin).by(loser))
        case _:
            return button("Harm for the loser…", who_lost(winner, margin))


def _link_button(party: Party, key: str, sent: SentRoll) -> Node:
    if sent.answered or sent.linked or not _has_open_tide(party):
        return None
    return button("Move the Tide", do(link_sent_roll, key, sent.uid))


def after_update(party: Party, key: str, headline: str) -> Node:
    """The buttons under an entry that a player has just sent, if it tells of their last roll."""
    sent = _last_sent(party, key)
    if sent and headline.endswith(marks_rolled(sent.marks, sent.margin)):
        return _for_sent_roll(party, key, sent)
    return None


def after_linking(party: Party, step: Json) -> Node:
    """Moving the Tide takes the roll's place as the result, and its Harm may still be due."""
    key = step.get("who", "")
    sent = _last_sent(party, key) if step.get("do") == "link_sent_roll" else None
    return _for_sent_roll(party, key, sent) if sent and sent.uid == step["roll"] else None


def _for_sent_roll(party: Party, key: str, sent: SentRoll) -> Node:
    if sent.answered:
        return None
    if sent.margin is None:
        foes = [each for each in _facing(party, key) if party.members[each].opponent]
        named = []
        for foe in foes if len(foes) <= _NAMED_OPPONENTS else ():
            second, is_linked = _usual_answer(party, key, foe)
            tap = do(answer_roll, key, sent.uid, second, linked=is_linked)
            named.append(button(f"Answer with {party.name(foe)}", tap, "primary"))
        label = "Another answer…" if named else f"Answer {count(sent.marks, 'Mark')}…"
        return h.div(".answers")[named, button(label, answer(key, sent.uid))]
    harm: Node = None
    if sent.margin > 0:
        harm = _harm_for_loser(party, key, sent.margin)
    elif sent.margin < 0 and key in party.living:
        harm = button(f"Harm for {party.name(key)}…", wounds_ui.harm(sent.harm).by(key))
    return [each for each in (harm, _link_button(party, key, sent)) if each]


def on_card(party: Party, key: str) -> Node:
    """In a contest, a sent roll waits on its card, since the next paste replaces the result."""
    sent = _last_sent(party, key)
    if not sent or not (_has_open_tide(party) or _facing(party, key)):
        return None
    if sent.margin is None:
        label = f"Answer {count(sent.marks, 'Mark')}…"
        return row(button(label, answer(key, sent.uid)), look="even")
    if link := _link_button(party, key, sent):
        return row(h.small[marks_rolled(sent.marks, sent.margin)], link, look="even")
    return None


@action
def link_last_roll(screen: Screen, on: bool) -> None:
    screen.amend(roll_pool, OMITTED, linked=on)


def after_own_roll(party: Party, step: Json, result: Json) -> list[Node]:
    """The buttons under a roll that one member made at the table."""
    key, margin = step.get("who", ""), result.get("margin")
    if step.get("do") not in ("roll", "roll_pool") or key not in party.members:
        return []
    if margin is None:
        return _as_answer(party, key, result["marks"]) if step["do"] == "roll_pool" else []
    buttons = [_harm_for_loser(party, key, margin) if margin > 0 else None]
    is_linked = bool(step.get("linked"))
    if is_linked or _has_open_tide(party):
        buttons.append(button("Move the Tide", link_last_roll(not is_linked), pressed=is_linked))
    return [each for each in buttons if each]


def _as_answer(party: Party, foe: str, marks: int) -> list[Node]:
    """An opponent's roll from their card can answer any sent roll that waits."""
    buttons = []
    for key in _facing(party, foe):
        if (sent := _last_sent(party, key)) and sent.against is None:
            second, is_linked = _usual_answer(party, key, foe)
            tap = do(answer_roll, key, sent.uid, second, marks=marks, linked=is_linked)
            label = f"Against {party.name(key)}’s {count(sent.marks, 'Mark')}"
            buttons.append(button(label, tap, "primary"))
    return buttons
