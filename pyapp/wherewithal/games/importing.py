"""Helpers for a game's `importing.py`, which reads files that another tool has saved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from wherewithal.engine.model.character import Character
from wherewithal.schema import InvalidError, Json, Name, as_object, at, at_most, between, checker
from wherewithal.text import problems

MAX_ENTRIES = 500
MAX_NOTES = 20_000
_entries = checker(Annotated[tuple[Any, ...], at_most(MAX_ENTRIES)])


@dataclass
class Report:
    """Where each part of a character or a campaign went. The preview shows it."""

    # What became part of the sheet or the campaign, in a line each.
    carried: list[str] = field(default_factory=list)
    # What has no field here, in a paragraph each.
    notes: list[str] = field(default_factory=list)
    # What is not kept, because it means something only to the other tool.
    left_out: list[str] = field(default_factory=list)

    def carry(self, label: str, parts: list[str]) -> None:
        if parts:
            self.carried.append(f"{label}: {', '.join(parts)}")

    def note(self, label: str, value: object) -> None:
        if not isinstance(value, Mapping):
            if text := in_words(value):
                self.notes.append(f"{label}: {text}")
            return
        lead, fields = _lead_and_fields(value)
        lines = [f"{name.capitalize()}: {text}" for name, text in fields]
        if lead or lines:
            self.notes.append("\n".join([f"{label}: {lead}" if lead else label, *lines]))

    def note_rest(self, source: "Source") -> None:
        """Keeps whatever was not read, such as a field from a later version of the tool."""
        for key, value in source.rest().items():
            self.note(_label(key).capitalize(), value)

    def leave_out(self, what: str, source: "Source", *keys: str) -> None:
        values = [source.take(key) for key in keys]
        if any(map(in_words, values)) and what not in self.left_out:
            self.left_out.append(what)

    def notes_text(self, whose: str) -> str:
        text = "\n\n".join(self.notes)
        if len(text) > MAX_NOTES:
            raise InvalidError(
                f"{whose} would have {len(text):,} characters of notes, and {MAX_NOTES:,} fit"
            )
        return text


class ImportedCharacter(NamedTuple):
    character: Character
    report: Report
    is_seated: bool = False


class ImportedCampaign(NamedTuple):
    name: str
    # The game's shared state.
    shared: object
    notes: str
    report: Report


class Imported(NamedTuple):
    """The result of `read`, in a game's `importing.py`."""

    characters: list[ImportedCharacter]
    campaign: ImportedCampaign | None = None


class Source:
    """A JSON object from the file. Reading a key removes it, so `rest` is what nobody has read.

    An error names the value's place in the file.
    """

    def __init__(self, data: object, place: str = "") -> None:
        self._place = place
        try:
            self._unread = dict(as_object(data))
        except InvalidError as error:
            raise InvalidError(error.problem, place) from None

    def _place_of(self, key: str) -> str:
        return f"{self._place}.{key}" if self._place else key

    def take(self, key: str) -> Any:
        return self._unread.pop(key, None)

    def _checked(self, key: str, kind: Any, value: object) -> Any:
        if value is None:
            raise InvalidError(problems.missing(), self._place_of(key))
        return at(self._place_of(key), checker(kind), value)

    def name(self, key: str) -> str:
        """Text that must be there, and is short enough for a name."""
        return str(self._checked(key, Name, self.take(key)))

    def text(self, key: str) -> str:
        value = self.take(key)
        return "" if value is None else str(self._checked(key, str, value)).strip()

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.take(key)
        return default if value is None else bool(self._checked(key, bool, value))

    def number(self, key: str, most: int, default: int | None = None) -> int:
        """Reads a number from 0 to `most`, even if the other tool stored it as text."""
        value = self.take(key)
        if value is None or value == "":
            value = default
        elif isinstance(value, str) and len(value) < 12 and value.strip().isdecimal():
            value = int(value)
        return int(self._checked(key, Annotated[int, between(0, most)], value))

    def values(self, key: str, kind: Any) -> list[Any]:
        """A list whose entries are all of this type."""
        place, check = self._place_of(key), checker(kind)
        entries = at(place, _entries, self.take(key) or ())
        return [at(f"{place}[{index}]", check, each) for index, each in enumerate(entries)]

    def part(self, key: str) -> "Source":
        return Source(self.take(key) or {}, self._place_of(key))

    def parts(self, key: str) -> Iterator["Source"]:
        for index, each in enumerate(self.values(key, Any)):
            yield Source(each, f"{self._place_of(key)}[{index}]")

    def has(self, key: str) -> bool:
        return self._unread.get(key) is not None

    def rest(self) -> Json:
        unread, self._unread = self._unread, {}
        return unread


def _label(key: str) -> str:
    """Turns `invokeWhen` and `invoke_when` into "invoke when"."""
    spaced = "".join(f" {letter}" if letter.isupper() else letter for letter in key)
    return " ".join(spaced.replace("_", " ").lower().split())


def in_words(value: object) -> str:
    """Any JSON as text for the notes. It is blank for null, false and whatever is empty."""
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    if isinstance(value, list):
        return "; ".join(filter(None, map(in_words, value)))
    if not isinstance(value, Mapping):
        return str(value).strip()
    lead, fields = _lead_and_fields(value)
    details = ", ".join(f"{name}: {text}" for name, text in fields)
    return f"{lead} ({details})" if lead and details else lead or details


def _lead_and_fields(value: Mapping[str, object]) -> tuple[str, list[tuple[str, str]]]:
    """An object's name and note, which need no label, and its other fields with their labels."""
    texts = {key: in_words(each) for key, each in value.items()}
    name, note = texts.pop("name", ""), texts.pop("note", "")
    lead = f"{name} ({note})" if name and note else name or note
    return lead, [(_label(key), text) for key, text in texts.items() if text]
