"""How a widget is drawn, and what its own buttons do."""

from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.engine.model.party import Party
from wherewithal.pages.sheet.sheets import named_rolls
from wherewithal.store.transfer.links import pack
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.dice import shape
from wherewithal.ui.kit.game import Marks, about, sheet_ui, table_ui
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import flag
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import action, harmless_action
from wherewithal.ui.shell.page import Logged
from wherewithal.ui.shell.sidebar import results, undo

if TYPE_CHECKING:
    from wherewithal.embed.widget.widget import Widget

TRAY = "tray"


@action
def step_example(widget: "Widget", by: int) -> None:
    widget.show(widget.position + by)


@action
def reset(widget: "Widget") -> None:
    if widget.reset_refusal:
        widget.say(widget.reset_refusal)
        return
    widget.dialogs.form_state(TRAY).cancel()
    widget.show(0)


@harmless_action
def show_sheet(widget: "Widget", game: GameKey) -> None:
    widget.game = game


def draw(widget: "Widget") -> Node:
    options, game = widget.options, widget.game
    dialog = widget.dialogs.draw(inline=True)
    extras = _extras(widget)
    if not game:
        # The tray needs the notation parser, which a sheet does without.
        from wherewithal.ui.shell.tray.tray import tray

        form = widget.dialogs.page_form(TRAY)
        drawn = form.around(tray(widget, form, options.dice, is_compact=options.is_compact))
        return _frame(
            None, [drawn, widget.notice and results.notice(widget.notice)], dialog, extras
        )
    # While the reader plays, banners go with the result, so that they shift no button.
    status = None if widget.is_party else sheet_ui(game).status(widget.subject)
    is_following = widget.is_following
    sheet = h.div(class_=["sheet", game, widget.is_party and "table"], data_key="sheet")[
        status if is_following else None, _tabs(widget), _body(widget)
    ]
    has_result = results.has_result(widget)
    # A compact widget's result scrolls, so it needs a tab stop for the keyboard.
    below = h.div(".below", data_key="below", tabindex=0 if options.is_compact else None)[
        None if is_following else status,
        results.latest(widget, can_copy=False, has_banners=status is not None)
        if has_result
        else None,
    ]
    top = _top(options.title, TITLES[game], undo.available(widget), _link(widget))
    guide = _guide(widget, is_following=is_following) if options.script else None
    return _frame(game, [top, guide, sheet, below], dialog, extras)


def _extras(widget: "Widget") -> str | None:
    """Says why the widget needs the "extras" styles, or None if a sheet's styles are enough."""
    options = widget.options
    if options.is_compact:
        return "compact"
    if widget.is_party:
        return "party"
    is_part_of_a_sheet = not options.mechanic or options.widget in sheet_ui(widget.game).parts
    return None if is_part_of_a_sheet else "own"


def _link(widget: "Widget") -> str:
    share = widget.options.share
    return share and f"{widget.host.address}#share={share}"


def _tabs(widget: "Widget") -> Node:
    games = widget.options.games
    tabs = [button(TITLES[each], show_sheet(each), pressed=each == widget.game) for each in games]
    return len(games) > 1 and row(tabs, look="even")


def _body(widget: "Widget") -> Node:
    options, subject = widget.options, widget.subject
    if not (mechanic := options.mechanic):
        if not widget.is_party:
            kept = widget.character().rolls
            return [sheet_ui(widget.game).draw(subject, widget), named_rolls(kept)]
        return [table_ui(widget.game).above(subject), _cards(widget, subject)]
    drawn = (mechanic.compact if options.is_compact else mechanic.draw)(subject, widget)
    if mechanic.reader:
        code = pack(
            {
                "game": widget.game,
                "widget": options.widget,
                "text": options.text,
                "name": options.title,
            }
        )
        adding = _new_tab_link("Add to my campaign", f"{widget.host.address}#opponent={code}")
        line = h.p(".prose.as-written", dir="auto")[options.text]
        return [line, drawn, row(adding, look="adding")]
    return [drawn, mechanic.has_cards and not options.is_compact and _cards(widget, subject)]


def _cards(widget: "Widget", party: Party[Any, Any]) -> Node:
    ui = table_ui(widget.game)
    marked = ui.marks(party, widget) or {}
    lit, why = ui.spotlight(party) or ("", "")

    def card(who: str, marks: Marks) -> Node:
        name, look = party.name(who), ["card", who == lit and "spotlit", marks.look]
        flags = [who == lit and flag(why), [flag(text, grave=False) for text in marks.flags]]
        return h.div(class_=look, data_who=who, data_key=who, role="group", aria_label=name)[
            h.header(role="none")[h.h3(dir="auto")[name], flags],
            h.div(".card-sheet", data_game=widget.game)[ui.card(party.members[who])],
            marks.buttons,
        ]

    return h.div(".cards", data_key="cards")[
        [card(who, marked.get(who, Marks())) for who in party.members]
    ]


def _frame(game: str | None, content: Node, dialog: Node = None, extras: str | None = None) -> Node:
    # The previews in published snippets hold these class names, so they must not change.
    return h.div(".plate", data_skin=game, data_game=game, data_extras=extras)[
        h.div(".face", inert=bool(dialog))[content], dialog
    ]


def _new_tab_link(label: str, link: str) -> Node:
    return h.a(".button", href=link, target="_blank", rel="noopener")[label]


@remembered(8)
def _top(title: str, game: str, steps: tuple[bool, bool], link: str) -> Node:
    return h.div(".masthead", data_key="top")[
        h.h2(dir="auto")[title, " ", h.small[game]],
        row(
            link and _new_tab_link("Open in the app", link),
            undo.undo_buttons(*steps),
            button("Reset", reset(), "quiet"),
        ),
    ]


def _guide(widget: "Widget", *, is_following: bool) -> Node:
    if not is_following:
        back = button("Back to the example", step_example(0))
        return h.div(".guide", data_key="guide")[row(h.b["You have taken over."], back)]
    position, last = widget.position, len(widget.moments) - 1
    moment = widget.moments[position]
    at_start = "This is the start." if position == 0 else ""
    at_end = "This is the end." if position == last else ""
    start = "The party at the start" if widget.is_party else "The starting sheet"
    return h.div(".guide", data_key="guide")[
        row(
            h.b[f"Step {position} of {last}" if position else start],
            button("Previous", step_example(-1).repeating(), off=at_start),
            button("Next step", step_example(1).repeating(), "primary", off=at_end),
        ),
        h.p(".prose", dir="auto")[moment.note] if moment.note else None,
        results.result(Logged("", moment.entry), can_copy=False, has_banners=not widget.is_party)
        if moment.entry
        else None,
        at_end and hint("That is the whole example. Play on from here, or reset."),
    ]


def cover(game: str) -> Node:
    """A placeholder for a widget that has no preview. embed.js adds the author's title to it."""
    die = shape(about(game).die if game else 20, "?", "mark")
    content = h.div(".cover")[
        die, h.h2[TITLES.get(game, "Live rules")], button("Show it", close(), "primary")
    ]
    return _frame(game or None, content)
