"""Phrases, which are sentences that code can identify, and helpers for formatting text."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from types import MappingProxyType
from typing import ParamSpec
from unicodedata import combining, normalize

P = ParamSpec("P")
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
# Letters that Unicode does not split into a base letter and an accent.
_BASE_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d"})
_NO_VALUES: Mapping[str, object] = MappingProxyType({})


class Phrase(str):
    """A text for people. Code reads its `kind` and `values`, so the words are free to change."""

    kind: str = ""
    values: Mapping[str, object] = _NO_VALUES
    # Parts of the text that a result shows prominently, and not only in its details.
    remarks: tuple[str, ...] = ()


class Predicate(Phrase):
    """A phrase that lacks its subject, such as "is missing"."""


def sentence(kind: str, text: str, /, **values: object) -> Phrase:
    """A phrase that is said in one place, and so needs no function of its own."""
    said = Phrase(text)
    said.kind, said.values = kind, values
    return said


def _phrase_function(cls: type[Phrase], word: Callable[P, str]) -> Callable[P, Phrase]:
    """Hundreds of phrases are declared at start-up, so this does its work only on a call."""

    def say(*args: P.args, **kwargs: P.kwargs) -> Phrase:
        names = word.__code__.co_varnames[: word.__code__.co_argcount]
        values = dict(zip(reversed(names), reversed(word.__defaults__ or ()), strict=False))
        values.update(word.__kwdefaults__ or {})
        values.update(zip(names, args, strict=False), **kwargs)
        said = cls(word(*args, **kwargs))
        said.kind, said.values = word.__name__, values
        return said

    say.__name__ = word.__name__
    return say


def phrase(word: Callable[P, str]) -> Callable[P, Phrase]:
    """Makes a function return a `Phrase`, with its name as kind and its arguments as values."""
    return _phrase_function(Phrase, word)


def predicate(word: Callable[P, str]) -> Callable[P, Phrase]:
    """Like `phrase`, for a problem that follows a field's name, such as "is missing"."""
    return _phrase_function(Predicate, word)


def remark(word: Callable[P, str]) -> Callable[P, Phrase]:
    """Like `phrase`, for a fact that a result must show prominently though no value changed."""
    plain = phrase(word)

    def say(*args: P.args, **kwargs: P.kwargs) -> Phrase:
        said = plain(*args, **kwargs)
        said.remarks = (said.removesuffix("."),)
        return said

    say.__name__ = word.__name__
    return say


def remarks_of(text: object) -> tuple[str, ...]:
    return text.remarks if isinstance(text, Phrase) else ()


def kind_of(text: object) -> str:
    return text.kind if isinstance(text, Phrase) else ""


def values_of(text: object) -> Mapping[str, object]:
    return text.values if isinstance(text, Phrase) else _NO_VALUES


class WordedError(Exception):
    """An error with the kind and values of its message. A plain text has neither."""

    @property
    def wording(self) -> object:
        return self.args[0] if self.args else ""

    @property
    def kind(self) -> str:
        return kind_of(self.wording)

    @property
    def values(self) -> Mapping[str, object]:
        return values_of(self.wording)


def name_key(name: str) -> str:
    """Names that differ only in letter case or spacing are the same name."""
    return " ".join(normalize("NFC", name).casefold().split())


def sort_key(name: str) -> tuple[list[str | int], str]:
    """Sorts names as people do: case and accents are ignored, and 2 comes before 10."""
    letters = (each for each in normalize("NFKD", name_key(name)) if not combining(each))
    parts = re.split(r"([0-9]+)", "".join(letters).translate(_BASE_LETTERS))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def full_stop(text: str) -> str:
    """A full stop, or nothing if `text` already ends as a sentence."""
    return "" if text.endswith((".", "?", "!", "…", "。", "？", "！", "؟")) else "."


def with_full_stop(text: str) -> str:
    return text + full_stop(text)


def day(time: int) -> str:
    """The local date of a time in milliseconds."""
    when = datetime.fromtimestamp(time / 1000)
    return f"{when.day} {_MONTHS.split()[when.month - 1]} {when.year}"


def moment(time: int) -> str:
    when = datetime.fromtimestamp(time / 1000)
    return f"{day(time)}, {when.hour:02}:{when.minute:02}"


def change(before: int, now: int) -> str:
    return f"stays at {now}" if now == before else f"{before} → {now}"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def listed(names: Iterable[str]) -> str:
    *first, last = list(names) or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def terms(parts: Iterable[tuple[str, int]]) -> str:
    """A sum with the cause of each part: "Base 2 + Help 1 − Rain 1"."""
    text = " ".join(f"{'−' if size < 0 else '+'} {cause} {abs(size)}" for cause, size in parts)
    return text.removeprefix("+ ")
