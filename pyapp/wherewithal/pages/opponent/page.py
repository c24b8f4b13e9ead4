"""The page for `#opponent=CODE`, which offers to add a wiki's stat block to a campaign."""

import htpy as h
from htpy import Node

from wherewithal.books import PARSER
from wherewithal.embed.widget.options import Options, read_options
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.table_commands import roster
from wherewithal.pages.campaign import addresses
from wherewithal.schema import InvalidError, as_object
from wherewithal.script import ALONE
from wherewithal.store.formats import RecordId, new_id
from wherewithal.store.record import Record
from wherewithal.store.transfer.links import unpack
from wherewithal.ui.kit.controls import button, hint, menu
from wherewithal.ui.kit.emblems import emblem, foe_badge
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.taps import action, do
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage


def _read(app: App) -> tuple[Options, Character]:
    """The code holds the widget's options, so the text is read by this version's rules."""
    options = read_options(as_object(unpack(app.route["opponent"])[0]))
    opponent = options.start.get(ALONE)
    if not (options.text and isinstance(opponent, Character)):
        raise InvalidError("it holds no stat block")
    return options, opponent


class OpponentPage(AppPage):
    may_be_cached = False

    def draw(self) -> Node:
        app = self.app
        if not app.has(PARSER):
            return app.message("For your roster", h.p(role="status")["Reading the stat block…"])
        try:
            options, opponent = _read(app)
        except InvalidError as error:
            return app.message("That link cannot be opened", h.p[f"The reason: {error}."])
        known = app.repo.summaries(campaigns=True)
        buttons = [
            button(["Add to ", h.bdi[each.name]], add(each.id), "primary")
            for each in known
            if not (each.deleted or each.archived)
        ]
        content = panel(
            "message",
            "For your roster",
            h.p(".prose", dir="auto")[options.text],
            hint("From the roster, one tap brings a fresh copy to the table."),
            menu(buttons or button("Add to a new campaign", add(None), "primary")),
        )
        top = frame.top_bar(opponent.name, crest=emblem(foe_badge(opponent)))
        return frame.page(
            "opponent", options.games[0], top, notices.warnings(app), content, app.toast()
        )


@action
def add(app: App, campaign: RecordId | None) -> None:
    _, opponent = _read(app)
    campaign = campaign or addresses.last_used(app.repo)
    if not app.repo.get(campaign):
        app.repo.hold(Record(campaign, Campaign(), app.repo.clock()))
    is_there = opponent in map(without_ids, app.dispatcher.table(campaign).campaign.roster.values())
    if not is_there:
        app.dispatcher.play(
            app.dispatcher.move(do(roster.prepare, {new_id(): opponent}).step, campaign)
        )
    app.go(f"{addresses.fragment_of(campaign)}&page=roster")
    if is_there:
        app.say(f"{opponent.name} is in the roster already.")
