"""A recap's contents, written for the page, for chat and as a Markdown file."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.pages.campaign.recap_story import Item
from wherewithal.store.log_text import escaped, escaped_for_chat

_CLOSING = "Where everyone ended"
# At the start of an item, "- " or the stop in "1. " would begin a list inside it.
_LIST_MARK = re.compile(r"^(\d*)([-+.)])")


class Recap(NamedTuple):
    title: str
    story: Sequence[Item]
    # It is empty for an earlier evening, since the sheets have moved on.
    closing: Sequence[Item]


def _bullets(
    items: Sequence[Item], escape: Callable[[str], str], indent: str = ""
) -> Iterator[str]:
    for item in items:
        lead = f"**{escape(item.lead)}** " if item.lead else ""
        text = escape(item.text)
        if not lead:
            text = _LIST_MARK.sub(r"\1\\\2", text)
        yield f"{indent}- {lead}{text}".rstrip()
        yield from _bullets(item.within, escape, f"{indent}  ")


def markdown(recap: Recap) -> str:
    blocks = [f"# {escaped(recap.title)}", "\n".join(_bullets(recap.story, escaped))]
    if recap.closing:
        blocks += [f"## {_CLOSING}", "\n".join(_bullets(recap.closing, escaped))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def for_chat(recap: Recap) -> str:
    """Headings are only bold, since few chats know more."""
    lines = [f"**{escaped_for_chat(recap.title)}**", *_bullets(recap.story, escaped_for_chat)]
    if recap.closing:
        lines += ["", f"**{_CLOSING}**", *_bullets(recap.closing, escaped_for_chat)]
    return "\n".join(lines)


def _list(items: Sequence[Item]) -> Node:
    drawn = [
        h.li(dir="auto")[item.lead and [h.b[item.lead], " "], item.text, _list(item.within)]
        for item in items
    ]
    return drawn and h.ul[drawn]


def drawn(recap: Recap) -> Node:
    return h.article(".recap")[
        h.h3(dir="auto")[recap.title],
        _list(recap.story),
        bool(recap.closing) and [h.h3[_CLOSING], _list(recap.closing)],
    ]
