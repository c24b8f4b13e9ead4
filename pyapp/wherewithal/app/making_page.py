"""Making a Kodranni character. The draft is saved and undone like a character."""

from htpy import Node

from wherewithal.app.app import App, AppPage
from wherewithal.app.characters import UNNAMED, begin
from wherewithal.app.registry import Tap, action, dialog
from wherewithal.dice import RefusedError
from wherewithal.games.kodranni.making import COMMANDS, Draft
from wherewithal.table.changes import Change, commit, told
from wherewithal.table.character import Character
from wherewithal.table.formats import DRAFT_ID
from wherewithal.table.record import Record
from wherewithal.views import frame
from wherewithal.views.kodranni import making as views
from wherewithal.views.panels import Dialog
from wherewithal.words import listed


class MakingPage(AppPage):
    def records(self) -> list[Record]:
        return [self.app.shelf.get(DRAFT_ID) or Record(DRAFT_ID, Draft())]

    def play(self, tap: Tap) -> None:
        record = self.subject()
        outcome = COMMANDS.run(record.value, tap.args, tap.dice)
        commit(self.app.shelf, [told(record, outcome.sheet, outcome)])

    def draw(self) -> Node:
        app, draft = self.app, self.subject().value
        top = frame.top_bar(draft.name or "A new character", "Kodranni", steps=app.steps())
        content = frame.with_rail(views.steps(draft), app.rail())
        return frame.page("making", "kodranni", top, app.notices(), content, context={})


@action
def finish_draft(app: App, _tap: Tap) -> None:
    draft = app.page.subject().value
    if draft.missing:
        raise RefusedError(f"First {listed(draft.missing)}.")
    character = Character(draft.name or UNNAMED, {"kodranni": draft.sheet})
    begin(
        app,
        character,
        f"Made with Birth Omen {draft.birth_omen}, Guiding Hand {draft.guiding_hand}",
    )
    if not app.shelf.unsaved.keys() - {DRAFT_ID}:
        app.shelf.erase(DRAFT_ID)


@action
def reset_draft(app: App, _tap: Tap) -> None:
    record = app.page.subject()
    commit(app.shelf, [Change(record, Draft(name=record.value.name), "Started again")])


@dialog
def learn_dialog(app: App, tap: Tap) -> Dialog:
    return views.learn(app.page.subject().value, tap.args)


@dialog
def word_dialog(_app: App, tap: Tap) -> Dialog:
    return views.word(tap.args)


@dialog
def declare_dialog(_app: App, _tap: Tap) -> Dialog:
    return views.declare()
