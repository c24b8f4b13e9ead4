"""What has been typed in a form. It is stored at every key, and kept until Submit or Cancel."""

from contextlib import suppress

from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError, checker
from wherewithal.store.formats import new_id
from wherewithal.store.repository import Repository
from wherewithal.store.storage import TYPED, write_all
from wherewithal.text.json_text import compact, read_json
from wherewithal.ui.kit.fields import Field, Typed
from wherewithal.ui.kit.forms import Form, Keep
from wherewithal.ui.kit.taps import Tap

_CONFLICT = "This has changed since you began typing. Check both, then save again."


def _merged(theirs: str, own: str, separator: str) -> str:
    """Returns their text, followed by our lines or words after those that both begin with."""
    first, second = theirs.split(separator), own.split(separator)
    same = 0
    while same < min(len(first), len(second)) and first[same] == second[same]:
        same += 1
    return separator.join([*first, *second[same:]]).strip()


class FormState:
    """One form's state, from its first opening until it is submitted or cancelled."""

    def __init__(self, repo: Repository, key: str) -> None:
        self._repo = repo
        self.key = key
        self.typed: dict[str, Typed] = {}
        self.form = Form(key, {})
        self.error: tuple[str, str] | None = None
        self._sticky: dict[str, Typed] = {}
        self._conflicts: set[str] = set()
        self._is_restored = self._is_submitted = False
        # Whether the form keeps drafts. It is copied at each key, as the form may later fail to
        # build.
        self._is_kept = True
        # Whether storage refused the draft, so that only this tab has it.
        self.is_refused = False
        # Each tab writes under its own key, so that two tabs never overwrite each other's draft.
        self._stored_at = f"{TYPED}{key}:{new_id()}"
        # This is the key and text of a draft that was found in storage on opening.
        self._found: tuple[str, str] | None = None

    def open(self) -> None:
        """Shows a draft left by another tab or an earlier visit, unless this tab has its own."""
        storage = self._repo.storage
        if self._found:
            # The draft was only shown, so it is read again: its own tab may have changed it.
            self.typed, self._found = {}, None
        if not self.typed:
            for key in sorted(storage.keys(f"{TYPED}{self.key}:")):
                with suppress(InvalidError):
                    text = storage.get(key) or ""
                    self.typed = checker(dict[str, Typed])(read_json(text))
                    self._found, self._is_submitted = (key, text), False
                    break
        self._is_restored = bool(self.typed)

    def close(self) -> None:
        self.error, self._conflicts = None, set()
        if self._is_submitted or not self._is_kept:
            self.typed = {}
        if not self._found:
            self._store()

    def new_form(self) -> Form:
        self.form = Form(self.key, {**self._sticky, **self.typed})
        self.form.error, self.form.conflicts = self.error, self._conflicts
        self.form.is_restored = self._is_restored
        return self.form

    def type(self, field: Field[object], raw: str) -> None:
        base = self.typed[field.key].base if field.key in self.typed else field.shown
        self.typed[field.key], self._is_submitted = Typed(raw, base), False
        if field.is_suggested and raw == field.shown:
            del self.typed[field.key]
        self._is_kept = self.form.is_kept
        if field.autosave:
            try:
                field.autosave(base or "", raw)
            except InvalidError as error:
                self.error, field.is_live = (field.name, f"{error.for_player(field.label)}."), True
            except RefusedError:
                field.is_live = True
            else:
                field.shown = raw
                del self.typed[field.key]
        self._store()

    @property
    def _has_draft(self) -> bool:
        return bool(self.typed) and self._is_kept and not self._is_submitted

    def _store(self) -> None:
        storage = self._repo.storage
        if self._has_draft:
            self.is_refused = not write_all(storage, {self._stored_at: compact(self.typed)})
        else:
            self.is_refused = False
            storage.remove(self._stored_at)
        if self._found and not self.is_refused:
            # This tab now has its own copy, so the old one goes, unless its tab has changed it.
            key, text = self._found
            if storage.get(key) == text:
                storage.remove(key)
            self._found = None

    def store_again(self) -> None:
        """Stores the draft again if another tab, taking it for an abandoned one, has removed it."""
        if self._has_draft and not self._found and not self._repo.storage.get(self._stored_at):
            self._store()

    def resolve(self, name: str, keep: Keep) -> None:
        """Resolves the conflict in a field that another tab changed."""
        if (field := self.form.fields.get(name)) and (typed := self.typed.pop(field.key, None)):
            if keep == "both":
                separator = "\n" if field.is_long else " "
                self.typed[field.key] = Typed(
                    _merged(field.shown, typed.raw, separator), field.shown
                )
            self._conflicts.discard(name)
            self._store()

    def submitted(self, label: str | None) -> Tap | None:
        """Returns the submit button's tap, or None after setting `error` if a field is invalid."""
        form, self.error = self.form, None
        for field in form.fields.values():
            if field.problem:
                self.error = field.name, f"{field.problem}."
                return None
        if conflicts := [f for f in form.fields.values() if form.is_editing and f.has_conflict]:
            for field in conflicts:
                self.typed[field.key] = Typed(field.raw, field.shown)
                self._conflicts.add(field.name)
            raise InvalidError(_CONFLICT)
        tap = form.buttons.get(label or form.main or "")
        return tap() if callable(tap) else tap

    def show_at_field(self, error: InvalidError) -> bool:
        """Shows an error at its field. Returns False if it is about no field."""
        place = error.place.partition("[")[0]
        for name, field in self.form.fields.items():
            if place and f".{name}".endswith(f".{place}"):
                self.error = name, f"{error.for_player(field.label)}."
                return True
        return False

    def mark_submitted(self) -> None:
        """Drops the stored draft. The typed text stays on screen only until the form closes."""
        fields = self.form.fields.values()
        self._sticky |= {f.key: f.typed for f in fields if f.is_sticky and f.typed}
        self._is_submitted, self._is_restored = True, False
        self._store()

    def cancel(self) -> None:
        self.typed = {}
        self._store()

    def leave_page(self) -> None:
        self._sticky = {}
