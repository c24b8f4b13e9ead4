"""Group actions, and choosing whom the next one reaches."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import party_rules
from wherewithal.engine.model.table import Table
from wherewithal.engine.reducer import table_commands
from wherewithal.schema import Json, Name
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Chosen, for_everyone, table_ui
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, explain, panel
from wherewithal.ui.kit.screen import Screen, close
from wherewithal.ui.kit.taps import Tap, dialog, harmless_action
from wherewithal.ui.shell.app import App

_LONGEST_LIST = 50


def chosen(app: App, table: Table) -> dict[str, str]:
    """The names of those whom the next group action is for, by seat. Empty for everyone."""
    if not (only := app.picked(Chosen).only):
        return {}
    return {seat: each.title for seat, each in table.seated.items() if seat in only}


def _in_words(names: Mapping[str, str]) -> str:
    text = listed(names.values())
    return text if len(text) <= _LONGEST_LIST else count(len(names), "member")


def narrowed(step: Json, names: Mapping[str, str]) -> Json:
    """For these members, if there are any and its command takes an `only` that it was not given."""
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
    return Dialog("For some only", [about, menu(members), done])


@dialog
def group_help(_screen: Screen, _form: Form, games: tuple[str, ...]) -> Dialog:
    title, points, _ = explain(
        "Group actions",
        "Each reaches every seated character that it applies to, and one undo takes it all back. "
        "The result says who was skipped, and why.",
        "The absent are passed by. Some only narrows the next action to those you choose.",
        *(point for game in games for point in table_ui(game).help),
    )
    return Dialog(title, [points, row([table_ui(game).more_help for game in games], look="even")])


@remembered()
def draw(games: tuple[str, ...], aside: Node, only: Mapping[str, str], taken: list[str]) -> Node:
    steps: dict[str, list[Tap]] = {}
    for game in games:
        for title, command in table_ui(game).group_steps.items():
            if title not in taken:
                steps.setdefault(title, []).append(command)
    buttons = row(
        [h.span(data_skin=game)[table_ui(game).first_buttons] for game in reversed(games)],
        [button(title, for_everyone(title, *commands)) for title, commands in steps.items()],
        [table_ui(game).last_buttons for game in games],
    )
    some = bool(steps) and button("Some only", choose_some(), "quiet some", pressed=bool(only))
    title = f"Only {_in_words(only)}" if only else "Everyone"
    beside: Node = [h.span[aside], some]
    return panel("everyone", title, buttons, aside=beside, help=group_help(games))
