"""Runs long work in slices, behind a progress dialog. Closing the dialog stops the work."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

import htpy as h

from wherewithal.store.long_work import Work
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import dialog
from wherewithal.ui.shell.dialogs import Opened

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session


@dataclass
class _Job:
    title: str
    # This dialog opens again afterwards, with what it held.
    back_to: Opened | None
    held_before: object
    done: float = 0
    is_shown: bool = False


@dialog
def progress(session: "Session", _form: Form) -> Dialog:
    job = session.held
    assert isinstance(job, _Job)
    bar = h.progress("#job", value=f"{job.done:.3f}", aria_labelledby="dialog-title")
    return Dialog(job.title, [bar, row(button("Stop", close()))])


def start(session: "Session", title: str, work: Work[None], *, staying: bool = False) -> None:
    """Runs work, behind a progress dialog unless it is short enough to finish at once.

    With `staying`, the dialog that is open now comes back afterwards.
    """
    job = _Job(title, session.dialogs.opened if staying else None, session.held)
    if session.host.in_slices(_steps(session, job, work)):
        session.run(progress())
        session.held, job.is_shown = job, True


def _steps(session: "Session", job: _Job, work: Work[None]) -> Iterator[float]:
    with closing(work):
        try:
            for done in work:
                job.done = max(job.done, done)
                yield job.done
                if job.is_shown and session.held is not job:
                    if not session.is_in_dialog:
                        session.say("Stopped. Nothing has changed.")
                    return
        except Exception as error:
            session.complain(error)
    if session.held is job:
        session.close()
        if opened := job.back_to:
            session.dialogs.open(opened.path, opened.args, opened.who)
            session.held = job.held_before
