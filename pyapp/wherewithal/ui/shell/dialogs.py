"""A session's open dialog, and its forms: the dialog's own and any that stand on the page."""

from typing import TYPE_CHECKING, NamedTuple, cast
from zlib import crc32

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError, Json
from wherewithal.store.migrations.dialog_keys import FORMER_KEYS
from wherewithal.store.storage import TYPED
from wherewithal.text.json_text import compact
from wherewithal.ui.kit import taps
from wherewithal.ui.kit.controls import icon_button
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.form_state import FormState

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


class Opened(NamedTuple):
    path: str
    args: Json
    who: str
    form: str


class Dialogs:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.opened: Opened | None = None
        self._form_states: dict[str, FormState] = {}
        self._openings = 0

    def form_state(self, key: str) -> FormState:
        if key not in self._form_states:
            self._form_states[key] = FormState(self._session.repo, key)
        return self._form_states[key]

    def page_form(self, key: str) -> Form:
        """A form that stands on the page. Ask for it on every drawing."""
        return self.form_state(key).new_form()

    def open(self, path: str, args: Json, who: str) -> None:
        self.close()
        subject = who or "".join(each.id for each in self._session.page.records()[:1])
        key = self._form_key(path, args, subject)
        self.opened = Opened(path, args, who, key)
        self.count_opening(is_new=True)
        self.form_state(key).open()

    def _form_key(self, path: str, args: Json, subject: str) -> str:
        """Where the dialog's typed text is stored. Text from an earlier version stays in place."""

        def key_for(dialog: str) -> str:
            return f"{subject}:{crc32(compact([dialog, args]).encode(errors='replace')):x}"

        opener = taps.target(path)
        if not opener.uses_form:
            return key_for(path)
        former = FORMER_KEYS.get(opener.key)
        if former and self._session.repo.storage.keys(f"{TYPED}{key_for(former)}:"):
            return key_for(former)
        return key_for(opener.key)

    def count_opening(self, *, is_new: bool) -> None:
        """A dialog's element is new with each opening, so that nothing carries over in the DOM."""
        self._openings += is_new

    def finish(self) -> None:
        """The open dialog has done its work."""
        if self.opened:
            self.form_state(self.opened.form).spend()

    def close(self) -> None:
        if self.opened:
            self.form_state(self.opened.form).close()
        self.opened = None

    @property
    def is_typed_stored(self) -> bool:
        return not any(state.is_refused for state in self._form_states.values())

    def store_drafts_again(self) -> None:
        for state in self._form_states.values():
            state.store_again()

    def leave_page(self) -> None:
        for state in self._form_states.values():
            state.leave_page()

    def _build(self, opened: Opened) -> Dialog:
        session, form = self._session, self.form_state(opened.form).new_form()
        outer, session.about = session.about, opened.who
        try:
            shown = cast(Dialog, taps.target(opened.path).run(opened.args, session, form))
            return shown._replace(body=form.around(shown.body))
        finally:
            session.about = outer

    def _fresh(self, key: str) -> FormState:
        """With its form built again, from what is typed and stored now."""
        if self.opened and self.opened.form == key:
            self._build(self.opened)
        else:
            self._session.render()
        return self.form_state(key)

    def type(self, key: str, name: str, raw: str) -> bool:
        """Gives whether the form must be drawn again."""
        state = self.form_state(key)
        try:
            field = state.form.fields.get(name) or self._fresh(key).form.fields.get(name)
        except RefusedError:
            return True
        if not field:
            return True
        if state.form.is_kept:
            # What is typed about a sample must find it again after a reload.
            self._session.page.keep()
        had_error, state.error = bool(state.error), None
        state.type(field, raw)
        return field.is_live or had_error

    def submitted(self, key: str, label: str | None) -> Tap | None:
        return self._fresh(key).submitted(label)

    def spend(self, key: str) -> None:
        if not self.form_state(key).error:
            self.form_state(key).spend()

    def blame(self, error: Exception) -> bool:
        """Put an error at the open dialog's field, if it is about one."""
        cause = error if isinstance(error, InvalidError) else error.__cause__
        if not (self.opened and isinstance(cause, InvalidError)):
            return False
        return self.form_state(self.opened.form).blame(cause)

    def draw(self, *, inline: bool = False) -> Node:
        session, opened = self._session, self.opened
        try:
            if session.question:
                from wherewithal.ui.shell.sidebar.questions import ask

                return self._frame(ask(session.question), None, inline=inline)
            return html(self._frame(self._build(opened), opened, inline=inline)) if opened else None
        except Exception as error:
            # Such as when another tab has removed what the dialog was about.
            session.complain(error)
            session.close()
            return None

    def _whose(self, who: str, title: str) -> Node:
        """A dialog covers the card that it came from, so it names them, unless its title does."""
        session = self._session
        if not (who and session.is_seated and who != session.page.subject().id):
            return None
        member = session.dispatcher.table(session.page.campaign).seated.get(who)
        if not member or member.title in title:
            return None
        return h.span(".about")[emblem(session.badge(who)), h.bdi[member.title]]

    def _frame(self, shown: Dialog, opened: Opened | None, *, inline: bool) -> Node:
        notice = self._session.notice
        about = {
            "id": f"dialog-{self._openings}{'' if opened else '-question'}",
            "data-who": opened.who or None if opened else None,
            "data-skin": shown.skin or (taps.game_of_target(opened.path) if opened else None),
        }
        return h.dialog(about, aria_labelledby="dialog-title", open=inline)[
            h.header(role="none")[
                h.h2("#dialog-title", tabindex=-1, dir="auto")[shown.title],
                opened and self._whose(opened.who, shown.title),
                icon_button("close", "Close", close()),
            ],
            h.div(".body")[shown.body],
            # Below the body, so that a refusal moves no button.
            h.p(class_="said bad" if notice and notice.is_problem else "said", role="alert")[
                notice.text if notice else None
            ],
            # The page's own announcer is silent behind a modal dialog.
            h.div(".heard.visually-hidden", aria_live="polite"),
        ]
