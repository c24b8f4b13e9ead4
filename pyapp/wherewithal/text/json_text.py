"""JSON as text: written compactly, and read from outside within stated limits."""

import json
from collections.abc import Generator
from typing import Any

from wherewithal.schema import InvalidError
from wherewithal.text import problems

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

MAX_FILE_BYTES = 20_000_000
MAX_NESTING = 32
MAX_VALUES = 2_000_000
_CHUNK = 50_000
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InvalidError(problems.too_large(limit))


def has_too_many_values(text: str) -> bool:
    """Whether JSON has too many values to parse quickly. Commas inside strings count too."""
    return len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES


def decoded(source: bytes | str, limit: int = MAX_FILE_BYTES) -> str:
    """JSON's text, in any encoding that `json` itself reads: UTF-16 and byte-order marks too."""
    check_size(len(source), limit)
    try:
        text = source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    except UnicodeDecodeError:
        raise InvalidError(problems.not_unicode()) from None
    if has_too_many_values(text):
        raise InvalidError(problems.too_many_values(MAX_VALUES))
    return _unfenced(text.removeprefix("\ufeff"))


def _unfenced(text: str) -> str:
    """Without the Markdown fence that chat puts around it. Lines keep their numbers."""
    if not text[:100].lstrip().startswith("```"):
        return text
    blank, _, rest = text.partition("```")
    return blank + rest.removeprefix("json").rstrip().removesuffix("```")


def _cause(error: json.JSONDecodeError) -> str:
    """Names the common mistakes of hand-written JSON, where `json` says only what it expected."""
    before, here = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :][:2]
    if not (before or here):
        return problems.nothing_in_it()
    if here in ("//", "/*") or here[:1] == "#":
        return problems.a_comment()
    return problems.a_last_comma() if before == "," and here[:1] in ("]", "}") else error.msg


def not_parsed(error: ValueError) -> InvalidError:
    if isinstance(error, json.JSONDecodeError):
        return InvalidError(problems.not_json(error.lineno, error.colno, _cause(error)))
    return InvalidError(problems.too_many_digits())


def read_json(source: bytes | str, limit: int = MAX_FILE_BYTES) -> Any:
    text = decoded(source, limit)
    if text.count("[") + text.count("{") > MAX_NESTING:
        list(checking_nesting(text))
    try:
        return json.loads(text)
    except ValueError as error:
        raise not_parsed(error) from None


def checking_nesting(text: str) -> Generator[float, None, None]:
    """Refuses JSON that is nested too deeply, and yields its progress.

    This runs before parsing, because in a browser deep recursion crashes Python instead of raising.
    """
    depth, in_string, escape = 0, 0, ""
    for start in range(0, len(text), _CHUNK):
        yield start / len(text)
        chunk = (escape + text[start : start + _CHUNK]).replace("\\\\", "").replace('\\"', "")
        # A backslash at the end escapes the first character of the next chunk.
        escape = "\\" if chunk.endswith("\\") else ""
        # Pieces between quotes lie alternately outside and inside a string.
        pieces = chunk.split('"')
        outside_strings = "".join(pieces[in_string::2]).encode(errors="replace")
        in_string = (in_string + len(pieces) - 1) % 2
        for character in outside_strings.translate(None, _NOT_BRACKETS):
            depth += 1 if character in b"[{" else -1
            if depth > MAX_NESTING:
                raise InvalidError(problems.too_deep(MAX_NESTING))
            if depth < 0:
                return
