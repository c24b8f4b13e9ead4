"""Parses a large JSON file in slices, with the same results and errors as `read_json`."""

import json
import re
from typing import Any

from wherewithal.store.long_work import Work, part
from wherewithal.text.json_text import MAX_FILE_BYTES, checking_nesting, decoded, not_parsed

_decode = json.JSONDecoder().raw_decode
_token = re.compile(r"[ \t\n\r]*(.?)", re.DOTALL).match
_STRIDE = 20_000


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self._paused_at = text, 0, 0

    def peek(self) -> str:
        found = _token(self.text, self.at)
        assert found
        self.at = found.start(1)
        return found[1]

    def _take(self, *delimiters: str) -> str:
        if (delimiter := self.peek()) not in delimiters:
            raise json.JSONDecodeError(f"Expecting {delimiters[0]!r} delimiter", self.text, self.at)
        self.at += 1
        return delimiter

    def _whole(self) -> Any:
        self.peek()
        value, self.at = _decode(self.text, self.at)
        return value

    def _key(self) -> str:
        if self.peek() != '"':
            problem = "Expecting property name enclosed in double quotes"
            raise json.JSONDecodeError(problem, self.text, self.at)
        key: str = self._whole()
        self._take(":")
        return key

    def value(self, depth: int) -> Work[Any]:
        if not (closer := {"[": "]", "{": "}"}.get(self.peek())):
            return self._whole()
        self.at += 1
        keys, values = [], []
        delimiter = self._take(closer) if self.peek() == closer else ","
        while delimiter == ",":
            if closer == "}":
                keys.append(self._key())
            values.append((yield from self.value(depth - 1)) if depth > 1 else self._whole())
            delimiter = self._take(",", closer)
            if self.at - self._paused_at > _STRIDE:
                self._paused_at = self.at
                yield self.at / len(self.text)
        return dict(zip(keys, values, strict=True)) if closer == "}" else values


def reading_json(data: bytes, depth: int, limit: int = MAX_FILE_BYTES) -> Work[Any]:
    """Parses a file. A value that is nested deeper than `depth` is parsed without a pause."""
    text = decoded(data, limit)
    yield from part(checking_nesting(text), 0, 0.3)
    parser = _Parser(text)
    try:
        value = yield from part(parser.value(depth), 0.3, 1)
        if parser.peek():
            raise json.JSONDecodeError("Extra data", text, parser.at)
    except ValueError as error:
        raise not_parsed(error) from None
    return value
