"""The one form behind every dialog.

A dialog's function asks the form for its fields, and reads their values as plain typed Python. It
runs again whenever something is typed, and once more to find out what a submit button does.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal, Protocol, TypeVar

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError, Json
from wherewithal.text import problems
from wherewithal.text.json_text import compact
from wherewithal.text.words import capitalised
from wherewithal.ui.kit import fields
from wherewithal.ui.kit.controls import button, hint, number_pad, row
from wherewithal.ui.kit.fields import Attributes, Field, Typed
from wherewithal.ui.kit.taps import Tap, action, harmless_action

T = TypeVar("T")
Keep = Literal["theirs", "both"]
# Give a function if building the tap could fail on half-typed values.
Submitted = Tap | Callable[[], Tap]


class FormScreen(Protocol):
    def submit(self, label: str | None) -> None: ...

    def cancel(self) -> None: ...

    def resolve(self, name: str, keep: Keep) -> None: ...


@action
def submit(screen: FormScreen, label: str | None = None) -> None:
    """Presses the submit button with this label. Enter gives no label, and presses the main one."""
    screen.submit(label)


@action
def cancel(screen: FormScreen) -> None:
    screen.cancel()


@harmless_action
def resolve(screen: FormScreen, name: str, keep: Keep) -> None:
    screen.resolve(name, keep)


class Form:
    def __init__(self, key: str, typed: Mapping[str, Typed]) -> None:
        self.key = key
        self.fields: dict[str, Field[object]] = {}
        self.buttons: dict[str, Submitted] = {}
        self.main: str | None = None
        # Whether its fields show stored values, which another tab may change.
        self.is_editing = False
        # Whether to drop what was typed when the form closes, instead of keeping it as a draft.
        self.is_transient = False
        # `FormState` sets these three: a field's name with its error, the names of fields with a
        # conflict, and whether the text is a draft from an earlier opening.
        self.error: tuple[str, str] | None = None
        self.conflicts: set[str] = set()
        self.is_restored = False
        self._typed = typed
        self._scope = self._role = ""
        self._rows = 0

    @property
    def is_kept(self) -> bool:
        """Whether what is typed here outlasts the dialog. A search does not."""
        return bool(self.buttons) and not self.is_transient

    @contextmanager
    def scope(self, subject: object, role: str = "") -> Iterator[None]:
        """Keeps the typed text of the fields made inside it apart for each `subject`.

        `role` is a prefix of their names that is ignored in that, so that the text follows its
        subject from one role, such as attacker, to another.
        """
        outer = self._scope, self._role
        self._scope, self._role = f"@{subject}", role
        yield
        self._scope, self._role = outer

    def _add(self, label: str, name: str, shown: str, read: Callable[[str], T]) -> Field[T]:
        """`read` raises `InvalidError` for bad input, and `KeyError` for an option that is gone."""
        key = name.removeprefix(self._role) + self._scope
        typed, problem = self._typed.get(key), ""
        try:
            value = read(typed.raw if typed else shown)
        except InvalidError as error:
            value, problem = read(shown), error.for_player(label)
        except KeyError:
            value, typed = read(shown), None
        if typed and typed.base is None:
            typed = Typed(typed.raw, shown)
        field = Field(label, name, value, shown, typed)
        field.key, field.problem = key, problem
        field.below = lambda: self._below(name)
        self.fields[name] = field  # type: ignore[assignment]
        return field

    def _text(self, label: str, name: str, shown: str, read: Callable[[str], T]) -> Field[T]:
        field = self._add(label, name, shown, read)
        field.is_live, field.is_text = False, True
        return field

    def text(
        self,
        label: str,
        name: str,
        value: str = "",
        *,
        required: bool = True,
        limit: int = 120,
        bare: bool = False,
        **more: str | bool,
    ) -> Field[str]:
        """`bare` leaves the label to screen readers. `more` are the input's own attributes."""
        field = self._text(label, name, value, str)
        if required and not field.value.strip():
            field.problem = f"{label} {problems.blank()}"
        about = {"required": required, "maxlength": limit, **more}
        field.draw = lambda own: fields.text_box(label, field.raw, {**about, **own}, is_bare=bare)
        return field

    def search(self, label: str) -> Field[str]:
        more = {"type": "search", "placeholder": "Search"}
        return self.text(label, "search", required=False, limit=120, bare=True, **more).live()

    def paragraph(
        self, label: str, name: str, value: str, *, limit: int, rows: int = 3, **more: str | bool
    ) -> Field[str]:
        # There is no `maxlength`, because that would silently cut a long paste.
        field = self._text(label, name, value, str)
        field.is_long = True
        if len(field.value) > limit:
            field.problem = f"{label} {problems.too_many(len(field.value), 'characters', limit)}"
        field.draw = lambda own: fields.text_area(label, field.raw, {"rows": rows, **more, **own})
        return field

    def lines(
        self, label: str, name: str, values: Sequence[str], **more: str | bool
    ) -> Field[tuple[str, ...]]:
        """A list of names, one to a line."""

        def read(raw: str) -> tuple[str, ...]:
            return tuple(line.strip() for line in raw.split("\n") if line.strip())

        field, title = self._text(label, name, "\n".join(values), read), f"{label}, one to a line"
        field.is_long = True
        field.draw = lambda own: fields.text_area(title, field.raw, {"rows": 5, **more, **own})
        return field

    def number(self, label: str, name: str, value: int, low: int = 0, high: int = 99) -> Field[int]:
        # An imported value may be outside the range, and that must not block the whole form.
        low, high = min(low, value), max(high, value)
        field = self._add(label, name, str(value), lambda raw: _whole(raw, low, high))
        about = {"min": low, "max": high, "required": True}
        field.draw = lambda own: fields.number_box(label, field.raw, {**about, **own})
        return field

    def optional_number(
        self, label: str, name: str, value: int | None, low: int = 0, high: int = 99
    ) -> Field[int | None]:
        shown, high = "" if value is None else str(value), max(high, value or 0)
        field = self._add(label, name, shown, lambda raw: _whole(raw, low, high) if raw else None)
        about: Attributes = {"min": low, "max": high, "placeholder": "–"}
        field.draw = lambda own: fields.number_box(label, field.raw, {**about, **own})
        return field

    def check(self, label: str, name: str, on: bool = False) -> Field[bool]:
        field = self._add(label, name, compact(on), lambda raw: raw == compact(True))
        field.in_words = lambda raw: "on" if raw == compact(True) else "off"
        field.draw = lambda own: fields.check_box(label, own, on=field.value)
        return field

    def _one_of(
        self, label: str, name: str, options: Mapping[T, str], value: T
    ) -> tuple[Field[T], dict[str, str]]:
        known = fields.encoded(options)
        shown = compact(value) if value in options else next(iter(known))
        field = self._add(label, name, shown, known.__getitem__)
        titles = {raw: options[option] for raw, option in known.items()}
        field.in_words = titles.__getitem__
        return field, titles

    def select(self, label: str, name: str, options: Mapping[T, str], value: T) -> Field[T]:
        field, titles = self._one_of(label, name, options, value)
        field.draw = lambda own: fields.drop_down(label, titles, field.raw, own)
        return field

    def choice(
        self, label: str, name: str, options: Mapping[T, str], value: T, legend: Node = None
    ) -> Field[T]:
        """Radio buttons, for a few options."""
        field, titles = self._one_of(label, name, options, value)
        field.draw = lambda own: fields.radios(legend or label, titles, field.raw, own)
        return field

    def pictures(
        self, label: str, name: str, options: Mapping[T, str], value: T, draw: Callable[[T], Node]
    ) -> Field[T]:
        """A choice among drawings. Their titles are left to screen readers."""
        field, _ = self._one_of(label, name, options, value)
        drawn: dict[str, Node] = {
            compact(option): [draw(option), h.span(".visually-hidden")[title]]
            for option, title in options.items()
        }
        field.draw = lambda own: h.div(".pictures")[fields.radios(label, drawn, field.raw, own)]
        return field

    def _values(self, *, only_changed: bool) -> Json:
        found: Json = {}
        for name, field in self.fields.items():
            root, *path = name.split(".")
            if root == "values" and (field.is_changed or not only_changed):
                holder = found
                for key in path[:-1]:
                    holder = holder.setdefault(key, {})
                holder[path[-1]] = field.value
        return found

    def values(self) -> Json:
        """The fields so far whose names are `values.a.b`, as `{"a": {"b": …}}`."""
        return self._values(only_changed=False)

    def changes(self) -> Json:
        """Like `values`, but only the changed fields, which leaves another tab's changes alone."""
        return self._values(only_changed=True)

    def submit(
        self, label: str, tap: Submitted, *, main: bool = True, off: str = "", warning: str = ""
    ) -> Node:
        """A button that checks the form and runs `tap`. Enter presses the last `main` one."""
        self.buttons[label] = partial(_refuse, off) if off else tap
        if main or not self.main:
            self.main = label
        return button(
            label,
            submit(label).staying(),
            "primary" if main else "",
            off=off,
            warning=warning,
            type="submit",
        )

    def save(self, label: str, tap: Submitted, *, warning: str = "") -> Node:
        """Like `submit`, for stored values. It stops first if another tab has changed them."""
        self.is_editing = True
        return self.submit(label, tap, warning=warning)

    def actions(self, *buttons: Node) -> Node:
        """A row of buttons. The form's last such row also gets Cancel."""
        self._rows = number = self._rows + 1
        # htpy calls the function when it renders, by which time every row has been counted.
        return h.div(".row.actions")[buttons, lambda: number == self._rows and _cancel()]

    def _below(self, name: str) -> tuple[Attributes, Node]:
        field = self.fields[name]
        if self.error and self.error[0] == name:
            about = {"aria-invalid": "true", "aria-describedby": "field-error"}
            return about, h.p("#field-error.problem", role="alert")[capitalised(self.error[1])]
        if not (self.is_editing and (field.has_conflict or name in self.conflicts)):
            return {}, None
        theirs = field.in_words(field.shown)
        return {}, h.div(".conflict")[
            h.p[h.b["Since you typed here, this has changed to:"]],
            h.p(".prose", dir="auto")[theirs or "Nothing"],
            row(
                field.is_text and button("Keep both", resolve(name, "both").staying()),
                button("Use that", resolve(name, "theirs").staying()),
            ),
        ]

    def around(self, body: Node) -> Node:
        """Wraps `body` in the form's element, by which a submit button finds its form."""
        if not (self.fields or self.buttons):
            return body
        restored = hint("What you typed here before is still here. Cancel throws it away.")
        enter = submit().staying().text if self.buttons else None
        data = {"data-form": self.key, "data-enter": enter, "data-restored": self.is_restored}
        return h.form(data, autocomplete="off", novalidate=True)[
            self.is_restored and [restored, not self._rows and row(_cancel())], body
        ]


def _refuse(reason: str) -> Tap:
    """Stands in for a disabled button's tap, which Enter can still reach."""
    raise RefusedError(reason)


def _cancel() -> Node:
    return button("Cancel", cancel(), "cancel")


def _whole(raw: str, low: int, high: int) -> int:
    try:
        number = float(raw)
    except ValueError:
        raise InvalidError(problems.not_whole(raw) if raw else problems.blank()) from None
    if not number.is_integer():
        raise InvalidError(problems.not_whole(raw))
    if not low <= number <= high:
        raise InvalidError(problems.out_of_range(low, high, int(number)))
    return int(number)


def amount_pad(
    form: Form, verb: str, tap: Callable[[int], Tap], warning: Callable[[int], str] = lambda _n: ""
) -> Node:
    """Buttons for 1 to 12, and a field for any other amount."""
    more = form.number("Another amount", "amount", 13, 0, 9_999)
    return [
        number_pad(range(1, 13), tap, verb + " {}", warning=warning),
        row(
            more,
            form.submit(verb, tap(more.value), main=False, warning=warning(more.value)),
            look="inline",
        ),
    ]
