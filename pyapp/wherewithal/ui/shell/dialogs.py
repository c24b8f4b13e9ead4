"""Keeps the open dialog, and the state of every form, in a dialog or on the page."""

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
    """The open dialog: its function's path, its arguments, whom it is about and its form's key."""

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
        """Returns a form that is on the page and not in a dialog. Call this on every drawing."""
        return self.form_state(key).new_form()

    def open(self, path: str, args: Json, who: str) -> None:
        self.close()
        subject = who or "".join(each.id for each in self._session.page.records()[:1])
        key = self._form_key(path, args, subject)
        self.opened = Opened(path, args, who, key)
        self.renew_element()
        self.form_state(key).open()

    def _form_key(self, path: str, args: Json, subject: str) -> str:
        """Returns the storage key for the dialog's typed text, or the old key if that has text."""

        def key_for(dialog: str) -> str:
            return f"{subject}:{crc32(compact([dialog, args]).encode(errors='replace')):x}"

        opener = taps.target(path)
        if not opener.uses_form:
            return key_for(path)
        former = FORMER_KEYS.get(opener.key)
        if former and self._session.repo.storage.keys(f"{TYPED}{key_for(former)}:"):
            return key_for(former)
        return key_for(opener.key)

    def renew_element(self) -> None:
        """Gives the next dialog a new element, so that no focus or scroll carries over."""
        self._openings += 1

    def finish(self) -> None:
        """Marks the open dialog's form as submitted, so that its typed text is not kept."""
        if self.opened:
            self.form_state(self.opened.form).mark_submitted()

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

    def _rebuilt(self, key: str) -> FormState:
        """Returns a form's state, after building the form again from what is typed and stored."""
        if self.opened and self.opened.form == key:
            self._build(self.opened)
        else:
            self._session.render()
        return self.form_state(key)

    def type(self, key: str, name: str, raw: str) -> bool:
        """Records what was typed in a field. Returns whether the form must be drawn again."""
        state = self.form_state(key)
        try:
            field = state.form.fields.get(name) or self._rebuilt(key).form.fields.get(name)
        except RefusedError:
            return True
        if not field:
            return True
        if state.form.is_kept:
            # The text is stored under the record's id, so a sample must be saved to find it again.
            self._session.page.keep()
        had_error, state.error = bool(state.error), None
        state.type(field, raw)
        return field.is_live or had_error

    def submitted(self, key: str, label: str | None) -> Tap | None:
        return self._rebuilt(key).submitted(label)

    def mark_submitted(self, key: str) -> None:
        if not self.form_state(key).error:
            self.form_state(key).mark_submitted()

    def show_at_field(self, error: Exception) -> bool:
        """Shows an error at the open dialog's field. Returns False if it is about no field."""
        cause = error if isinstance(error, InvalidError) else error.__cause__
        if not (self.opened and isinstance(cause, InvalidError)):
            return False
        return self.form_state(self.opened.form).show_at_field(cause)

    def draw(self, *, inline: bool = False) -> Node:
        session, opened = self._session, self.opened
        try:
            if session.question:
                from wherewithal.ui.shell.sidebar.questions import ask

                return self._frame(ask(session.question), None, inline=inline)
            return html(self._frame(self._build(opened), opened, inline=inline)) if opened else None
        except Exception as error:
            # This happens when, for example, another tab has removed the dialog's subject.
            session.complain(error)
            session.close()
            return None

    def _owner_label(self, who: str, title: str) -> Node:
        """Names whom a dialog is about, since it covers their card. The title may already do so."""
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
            "data-who": opened.who if opened and opened.who else None,
            "data-skin": shown.skin or (taps.game_of_target(opened.path) if opened else None),
        }
        return h.dialog(about, aria_labelledby="dialog-title", open=inline)[
            h.header(role="none")[
                h.h2("#dialog-title", tabindex=-1, dir="auto")[shown.title],
                opened and self._owner_label(opened.who, shown.title),
                icon_button("close", "Close", close()),
            ],
            h.div(".body")[shown.body],
            # The notice is below the body, so that its appearing moves no button.
            h.p(class_="said bad" if notice and notice.is_problem else "said", role="alert")[
                notice.text if notice else None
            ],
            # The page's own announcer is silent behind a modal dialog.
            h.div(".heard.visually-hidden", aria_live="polite"),
        ]
