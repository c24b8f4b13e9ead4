"""The table's toolbar: group actions, and choosing whom the next one reaches."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.engine.catalogue import GameKey, party_rules
from wherewithal.engine.model.party import Party
from wherewithal.engine.model.table import Table
from wherewithal.engine.reducer import table_commands
from wherewithal.pages.campaign import addresses
from wherewithal.schema import Json, Name
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Chosen, for_everyone, table_ui
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html, remembered
from wherewithal.ui.kit.panels import Dialog, explain
from wherewithal.ui.kit.screen import Screen, close
from wherewithal.ui.kit.taps import Tap, dialog, harmless_action
from wherewithal.ui.shell.app import App

Parties = Mapping[str, Party[Any, Any]]
_LONGEST_LIST = 50
_SCREEN = "Players' screen"


def chosen(app: App, table: Table) -> dict[str, str]:
    """The names of those whom the next group action is for, by seat. Empty for everyone."""
    if not (only := app.picked(Chosen).only):
        return {}
    return {seat: each.title for seat, each in table.seated.items() if seat in only}


def _in_words(names: Mapping[str, str]) -> str:
    text = listed(names.values())
    return text if len(text) <= _LONGEST_LIST else count(len(names), "member")


def narrowed(step: Json, names: Mapping[str, str]) -> Json:
    """Limits a group action's step to the chosen members. Any other step is left as it is."""
    if not names or "only" in step:
        return step
    own = party_rules(step["game"]).commands.by_name if "game" in step else {}
    command = {**table_commands().by_name, **own}.get(step["do"])
    if not command or "only" not in command.arguments.checks:
        return step
    step = {**step, "only": list(names)}
    if "title" in step:
        step["title"] = f"{step['title'].removesuffix(' for everyone')} for {_in_words(names)}"
    return step


@harmless_action
def choose(app: App, only: tuple[Name, ...]) -> None:
    app.pick(Chosen(only))


@dialog
def choose_some(app: App, _form: Form) -> Dialog:
    table = app.table
    only = tuple(chosen(app, table))

    def toggled(seat: str) -> tuple[str, ...]:
        return tuple(each for each in only if each != seat) if seat in only else (*only, seat)

    members = [
        button(
            [emblem(app.badge(seat)), h.span[h.bdi[each.title]]],
            choose(toggled(seat)).staying(),
            pressed=seat in only,
        )
        for seat, each in table.seated.items()
        if seat not in table.campaign.absent
    ]
    done = row(button("Done", close(), "primary"), button("Everyone", choose(())), look="even")
    about = hint("Choose them, then tap a group action. The one after that is for everyone again.")
    return Dialog("Choose who", [about, menu(members), done])


@dialog
def group_help(_screen: Screen, _form: Form, games: tuple[str, ...]) -> Dialog:
    title, points, _ = explain(
        "Group actions",
        "Each reaches every seated character that it applies to, and one undo takes it all back. "
        "The result says who was skipped, and why.",
        "The absent are skipped. Choose who narrows the next action to those you pick.",
        "Rests are offered outside a fight.",
        *(point for game in games for point in table_ui(game).help),
    )
    return Dialog(title, [points, row([table_ui(game).more_help for game in games], look="even")])


def _group_buttons(games: Sequence[str], *, in_menu: bool) -> Node:
    """Each game's first group step is in the toolbar, and its others are in the menu."""
    commands: dict[str, list[Tap]] = {}
    in_toolbar = set()
    for game in games:
        for place, (title, command) in enumerate(table_ui(game).group_steps.items()):
            commands.setdefault(title, []).append(command)
            if place == 0:
                in_toolbar.add(title)
    titles = [title for title in commands if (title not in in_toolbar) == in_menu]
    return [button(title, for_everyone(title, *commands[title])) for title in titles]


class _Buttons(NamedTuple):
    """Some of the toolbar's buttons."""

    drawn: Markup
    # Whether a phone has them under More instead, to keep its toolbar to one row.
    is_lesser: bool
    skin: str | None = None


def _fighting(parties: Parties) -> list[str]:
    return [game for game, party in parties.items() if table_ui(game).is_fighting(party)]


@cache
def _first_buttons(game: str) -> Markup:
    return html(table_ui(game).first_buttons)


@cache
def _other_buttons(games: tuple[str, ...], is_fighting: bool) -> Markup:
    group = not is_fighting and _group_buttons(games, in_menu=False)
    return html([group, [table_ui(game).last_buttons for game in games]])


def _toolbar_buttons(parties: Parties) -> tuple[_Buttons, ...]:
    """With several games, a phone keeps each game's first buttons or, in a fight, that game's."""
    games, fighting = tuple(parties), _fighting(parties)
    is_mixed = len(games) > 1
    first = [
        _Buttons(_first_buttons(game), bool(fighting) and game not in fighting, game)
        for game in reversed(games)
    ]
    fights = [
        _Buttons(html(table_ui(game).fight_buttons(party)), is_mixed and game not in fighting)
        for game, party in parties.items()
    ]
    return (*first, _Buttons(_other_buttons(games, bool(fighting)), is_mixed), *fights)


@harmless_action
def show_players_screen(app: App) -> None:
    app.go(addresses.players_screen(app.page.campaign))


def _second_window(app: App) -> Node:
    """A new window shares no storage with a Home Screen app or with another site's frame."""
    if app.host.abilities.is_home_screen_app or app.host.abilities.is_framed:
        return None
    address = f"{app.host.address}#{addresses.players_screen(app.page.campaign)}"
    link = h.a(".button", href=address, target="_blank", rel="noopener")
    return link["Players' screen in a new window"]


@dialog
def more(app: App, _form: Form, games: tuple[GameKey, ...]) -> Dialog:
    parties = {game: app.table.party(game) for game in games}
    only = chosen(app, app.table)
    has_group_steps = any(table_ui(game).group_steps for game in games)
    lesser = [each.drawn for each in _toolbar_buttons(parties) if each.is_lesser and each.drawn]
    from_toolbar = lesser and h.div(".if-narrow")[menu(lesser)]
    actions = menu(
        not _fighting(parties) and _group_buttons(games, in_menu=True),
        [table_ui(game).menu_buttons(party) for game, party in parties.items()],
        has_group_steps and button("Choose who", choose_some()),
        _second_window(app),
        button("Help", group_help(games), name="Help: Group actions"),
    )
    return Dialog(f"For {_in_words(only)}" if only else "For everyone", [from_toolbar, actions])


@remembered()
def _toolbar(
    games: tuple[str, ...], status: Node, own: tuple[_Buttons, ...], only: Mapping[str, str]
) -> Node:
    narrowed_to = bool(only) and button(f"Only {_in_words(only)}", choose_some(), pressed=True)
    buttons = row(
        [
            h.span(class_={"unless-narrow": each.is_lesser}, data_skin=each.skin)[each.drawn]
            for each in own
        ],
        button(icon("screen"), show_players_screen(), "screen", name=_SCREEN, title=_SCREEN),
        button("More", more(games), "more", name="More for everyone"),
    )
    return h.section(".panel.everyone", data_key="everyone")[
        h.h2(".visually-hidden")["Everyone"], h.div(".aside")[status, narrowed_to], buttons
    ]


def draw(app: App, parties: Parties) -> Node:
    """The toolbar above the cards, for the games whose parties are given."""
    if not parties:
        return None
    status = html([table_ui(game).aside(party) for game, party in parties.items()])
    only = chosen(app, app.table)
    return _toolbar(tuple(parties), status, _toolbar_buttons(parties), only)
