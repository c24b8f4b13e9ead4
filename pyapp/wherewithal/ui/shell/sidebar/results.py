"""Draws the latest result, or a notice in its place.

A result has a headline, turning points, dice, chips for changed values, and its "working": the
sentences that explain it. It says each fact once, while the log keeps the full text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.engine.changes import Change
from wherewithal.engine.log import Entry
from wherewithal.engine.outcome import Event
from wherewithal.engine.visibility import entry_for
from wherewithal.store import undo
from wherewithal.text.json_text import compact
from wherewithal.ui.kit.controls import button, icon_button, row
from wherewithal.ui.kit.dice import rolled, shape
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.screen import Picks
from wherewithal.ui.kit.taps import action, harmless_action
from wherewithal.ui.shell.page import Logged, Notice
from wherewithal.ui.shell.sidebar import changes, log
from wherewithal.ui.shell.switches import dice_switches

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


# A phone shows about this much of the working until it is unfolded.
_SHORT_WORKING = 80
# A group's result with more lines than this is folded on any screen.
_FEW_PARTS = 4


@dataclass(frozen=True)
class Unfolded(Picks):
    whole_working: bool = False

    transient = ("whole_working",)


@harmless_action
def unfold(session: "Session", on: bool) -> None:
    session.pick(Unfolded(on))


def notice(shown: Notice) -> Node:
    return h.div(class_=["result notice", shown.is_problem and "bad", shown.is_brief and "brief"])[
        h.p[icon("warning" if shown.is_problem else "check"), " ", shown.text],
        row(button(*shown.offer)) if shown.offer else None,
    ]


@action
def copy_result(session: "Session", move: str) -> None:
    from wherewithal.store.log_text import chat_line  # Not needed to start.

    for who, whole, _ in session.page.log():
        if whole.id == move and (entry := entry_for(whole, "everyone")):
            session.host.copy(chat_line(who or session.page.subject().data.get("name", ""), entry))
            session.mention("Copied for chat.")
            return


def _part(event: Event, own: Sequence[Change], stated: Sequence[Change]) -> Node:
    """One person's line in a group's result."""
    gist = h.div(".gist")[h.b[event.lead], " ", changes.chips(own)] if event.lead else None
    working = changes.without_repeats(event.text, stated)
    return h.div(".part")[rolled(event.dice), gist, " ", working and h.p(".working")[working]]


def _working(entry: Entry) -> list[str]:
    """The text of each event, without what the chips and the headline already say."""
    texts = (changes.without_repeats(event.text, entry.changes) for event in entry.events)
    return [text for text in texts if text]


def _body(entry: Entry, chips: Sequence[Change]) -> Node:
    if any(event.lead for event in entry.events):
        # Where several took part, each has their own line, chips and dice.
        others = changes.by_name([each for each in chips if not each.part])
        parts = []
        for number, event in enumerate(entry.events, 1):
            own = [each for each in chips if each.part == number]
            stated = [each for each in entry.changes if each.part in (number, 0)]
            parts.append(_part(event, own, stated))
        return [others, h.div(class_=["parts", len(parts) > _FEW_PARTS and "crowd"])[parts]]
    dice = rolled(die for event in entry.events for die in event.dice)
    texts = _working(entry)
    working = h.p(".working")[[[h.span[text], " "] for text in texts]] if texts else None
    if not (dice or chips or working):
        return None
    return h.div(".whole")[dice, h.div(".told")[changes.by_name(chips), working]]


def _adds_to_headline(change: Change, entry: Entry) -> bool:
    """Whether a chip would say something that the result does not already say in bold."""
    bold = (entry.headline, *(event.lead for event in entry.events))
    if change.now:
        return not any(text.startswith(change.words) for text in bold)
    return change.words not in bold


def _is_long(entry: Entry) -> bool:
    length = sum(map(len, _working(entry)))
    return length > _SHORT_WORKING or any(event.lead for event in entry.events)


def result(
    line: Logged | None,
    follow_up: Node = None,
    *,
    can_copy: bool = True,
    has_banners: bool = False,
    is_unfolded: bool | None = None,
) -> Node:
    """With `has_banners`, the sheet's banners show bad turning points, so those get only chips.

    Unless `is_unfolded` is None, a small screen folds long working away behind a button.
    """
    if not line:
        return h.div(".result.empty")[shape(20, "?"), h.p["Rolls and their reasons appear here."]]
    entry = line.entry
    points = [each._replace(name=each.name or line.who) for each in entry.changes if each.next]
    callouts = [each for each in points if not (has_banners and each.tone == "bad")]
    chips = []
    for change in entry.changes:
        if change.next:
            if has_banners and change.tone == "bad" and not changes.is_in_a_lead(change, entry):
                chips.append(change)
        elif _adds_to_headline(change, entry):
            chips.append(change)
    can_fold = is_unfolded is not None and _is_long(entry)
    fold = can_fold and button(
        icon("next"),
        unfold(not is_unfolded),
        "round fold",
        name="Working",
        aria_expanded=compact(is_unfolded),
    )
    can_copy = can_copy and entry_for(entry, "everyone") is not None
    copy = can_copy and icon_button("copy", "Copy for chat", copy_result(entry.id))
    verdict = entry.tone and icon("check" if entry.tone == "good" else "close")
    has_dice = any(event.dice for event in entry.events)
    look = ["result", entry.tone, can_fold and not is_unfolded and "folded"]
    return h.div(changes.strip_attributes(points), class_=look, id=f"result-{entry.id}")[
        h.header[has_dice and verdict, h.h2[log.headline(line)], copy, fold],
        changes.callouts(callouts),
        _body(entry, chips),
        row(follow_up) if follow_up else None,
    ]


def _follow_up(session: "Session", latest: Logged) -> Node:
    """The buttons for the last undoable move, which a later roll in the tray does not remove."""
    step = undo.latest_step(session.repo, session.page.undo_scope)
    is_shown = step is not None and step.move.id == latest.entry.id
    if not is_shown and (buttons := session.page.after_update(latest)):
        return buttons
    buttons = session.page.follow_up(step.move.step, step.result) if step else None
    if not step or not buttons or is_shown:
        return buttons
    # The log has the name of whoever made the move.
    earlier = next((each for each in session.page.recent() if each.entry.id == step.move.id), None)
    what = log.headline(earlier._replace(badge=None)) if earlier else step.headline
    return [h.small(".earlier")["Before that: ", what], buttons]


def _line_to_show(session: "Session") -> Logged | None:
    """The last result, unless it is bookkeeping that has only a headline, such as a rename."""
    line = session.page.last_result()
    if not line:
        return None
    entry = line.entry
    if entry.events or entry.changes or entry.tone or _follow_up(session, line):
        return line
    return None


def has_result(session: "Session") -> bool:
    """Whether `latest` has a result or a notice to draw."""
    return bool(session.notice or _line_to_show(session))


def latest(
    session: "Session", *, can_copy: bool = True, has_banners: bool = False, folds: bool = False
) -> Node:
    shown, line = None if session.is_in_dialog else session.notice, _line_to_show(session)
    if shown and not (shown.is_brief and line):
        return notice(shown)
    drawn = result(
        line,
        _follow_up(session, line) if line else None,
        can_copy=can_copy,
        has_banners=has_banners,
        is_unfolded=session.picked(Unfolded).whole_working if folds else None,
    )
    return [notice(shown), drawn] if shown else drawn


def docked(content: Node, status: Node = None, *, is_idle: bool = False) -> Node:
    """Holds the result and any banners, which stay in view and move nothing on the sheet."""
    look, order = ("dock idle", -1) if is_idle else ("dock", 0)
    dock = h.section(class_=look, data_key="dock", aria_label="Result", tabindex=order)[content]
    return h.div(".docked", data_key="docked")[dock, status]


def sidebar(
    session: "Session", status: Node = None, buttons: Node = None, waiting: Node = None
) -> Node:
    settings = session.settings
    switches = dice_switches(physical_dice=settings.physical_dice, odds=settings.odds)
    shown = latest(session, has_banners=status is not None, folds=True)
    is_idle = not has_result(session)
    return [
        docked(shown, [status, waiting], is_idle=is_idle),
        buttons,
        switches,
        log.recent(session.page.recent()),
    ]
