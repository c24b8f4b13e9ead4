"""What has been typed into forms. It is stored at every key, and only Cancel throws it away."""

from contextlib import suppress
from itertools import takewhile

from wherewithal.kit.fields import Field, Typed
from wherewithal.kit.forms import Form, Keep
from wherewithal.kit.taps import Tap
from wherewithal.reading import compact, read_json
from wherewithal.schema import InvalidError, checker
from wherewithal.store.formats import new_id
from wherewithal.store.shelf import Shelf
from wherewithal.store.storage import TYPED, write_all

_OVERTAKEN = "This has changed since you began typing. Check both, then save again."


def _merged(theirs: str, own: str, joint: str) -> str:
    """Theirs, then our own lines or words, without those that both begin with."""
    first, second = theirs.split(joint), own.split(joint)
    same = sum(takewhile(bool, map(str.__eq__, first, second)))
    return joint.join([*first, *second[same:]]).strip()


class Filling:
    """One form's state, from its first opening until it is submitted or cancelled."""

    def __init__(self, shelf: Shelf, key: str) -> None:
        self._shelf = shelf
        self.key = key
        self.typed: dict[str, Typed] = {}
        self.form = Form(key, {})
        self.error: tuple[str, str] | None = None
        self._sticky: dict[str, Typed] = {}
        self._overtaken: set[str] = set()
        self._is_restored = self._is_spent = False
        # Whether storage would not take what is typed, so that only this tab has it.
        self.is_refused = False
        # Each tab writes under a key of its own, so that two who type at once both keep their text.
        self._stored_at = f"{TYPED}{key}:{new_id()}"

    def open(self) -> None:
        storage = self._shelf.storage
        for key in [] if self.typed else storage.keys(f"{TYPED}{self.key}:")[:1]:
            with suppress(InvalidError):
                self.typed = checker(dict[str, Typed])(read_json(storage.get(key) or ""))
            self._stored_at = key
        self._is_restored = bool(self.typed)

    def close(self) -> None:
        self.error, self._overtaken = None, set()
        if self._is_spent or not self.form.is_kept:
            self.typed = {}
        self._store()

    def new_form(self) -> Form:
        self.form = Form(self.key, {**self._sticky, **self.typed})
        self.form.error, self.form.overtaken = self.error, self._overtaken
        self.form.is_restored = self._is_restored
        return self.form

    def type(self, field: Field[object], raw: str) -> None:
        base = self.typed[field.key].base if field.key in self.typed else field.shown
        self.typed[field.key], self._is_spent = Typed(raw, base), False
        self._store()

    def _store(self) -> None:
        self.is_refused = False
        if self.typed and self.form.is_kept and not self._is_spent:
            texts = {self._stored_at: compact(self.typed)}
            self.is_refused = not write_all(self._shelf.storage, texts)
        else:
            self._shelf.storage.remove(self._stored_at)

    def resolve(self, name: str, keep: Keep) -> None:
        """Settle a field that another tab changed."""
        if (field := self.form.fields.get(name)) and (typed := self.typed.pop(field.key, None)):
            if keep == "both":
                joint = "\n" if field.is_long else " "
                self.typed[field.key] = Typed(_merged(field.shown, typed.raw, joint), field.shown)
            self._overtaken.discard(name)
            self._store()

    def submitted(self, label: str | None) -> Tap | None:
        """What the button does, unless something in the form has to be looked at first."""
        form, self.error = self.form, None
        for field in form.fields.values():
            if field.problem:
                self.error = field.name, f"{field.problem}."
                return None
        if overtaken := [f for f in form.fields.values() if form.is_editing and f.is_overtaken]:
            for field in overtaken:
                self.typed[field.key] = Typed(field.raw, field.shown)
                self._overtaken.add(field.name)
            raise InvalidError(_OVERTAKEN)
        tap = form.buttons.get(label or form.main or "")
        return tap() if callable(tap) else tap

    def blame(self, error: InvalidError) -> bool:
        """Put an error at its field, if it is about one."""
        place = error.place.partition("[")[0]
        for name, field in self.form.fields.items():
            if place and f".{name}".endswith(f".{place}"):
                self.error = name, f"{error.for_player(field.label)}."
                return True
        return False

    def spend(self) -> None:
        """It has been submitted. What was typed stays on show only while the form does."""
        fields = self.form.fields.values()
        self._sticky |= {f.key: f.typed for f in fields if f.is_sticky and f.typed}
        self._is_spent, self._is_restored = True, False
        self._store()

    def cancel(self) -> None:
        self.typed = {}
        self._store()

    def leave_page(self) -> None:
        self._sticky = {}
