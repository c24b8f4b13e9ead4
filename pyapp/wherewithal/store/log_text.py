"""Log entries as Markdown and as lines for chat. What players typed is always escaped."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby, starmap
from operator import itemgetter

from wherewithal.engine.log import Entry
from wherewithal.store.long_work import Work, gather
from wherewithal.text.directions import in_text
from wherewithal.text.words import with_full_stop


def escaped(text: str) -> str:
    one_line = in_text(" ".join(text.split()))
    return re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", one_line)


def escaped_for_chat(text: str) -> str:
    """A zero-width space after each @ keeps a name from pinging anyone."""
    return escaped(text).replace("\\&", "&").replace("@", "@\u200b")


def _with_name(name: str, text: str) -> str:
    return f"{name}: {text}" if name else text


def _faces(entry: Entry) -> str:
    dice = [die.text for event in entry.events for die in event.dice]
    return f" ({', '.join(dice)})" if dice else ""


def chat_line(name: str, entry: Entry) -> str:
    return escaped_for_chat(_with_name(name, entry.message + _faces(entry)))


def _item(who: str, entry: Entry) -> tuple[str, str]:
    """An entry's date, and its line of Markdown."""
    when = datetime.fromtimestamp(entry.at / 1000)
    headline = _with_name(who, entry.headline)
    # Turning points are bold, so that a death is not lost among the details.
    points = [_with_name(c.name or who, c.label) for c in entry.changes if c.next]
    bold = [with_full_stop(each) for each in (headline, *(p for p in points if p not in headline))]
    events = [event.words for event in entry.events if event.words not in bold]
    details = escaped(" ".join(events) + _faces(entry))
    text = " ".join([*(f"**{escaped(each)}**" for each in bold), details]).rstrip()
    line = f"- {when.hour:02}:{when.minute:02} {f'~~{text}~~' if entry.undone else text}"
    return when.date().isoformat(), line


def writing_markdown(title: str, entries: Iterable[tuple[str, Entry]]) -> Work[str]:
    """`entries` come newest first, as logs are read, and are written oldest first."""
    items = yield from gather(starmap(_item, entries))
    lines = [f"# {escaped(title)}"]
    for day, same in groupby(reversed(items), itemgetter(0)):
        lines += ["", f"## {day}", "", *map(itemgetter(1), same)]
    return "\n".join(lines) + "\n"


def file_name(name: str, extension: str) -> str:
    stem = "-".join(re.findall(r"\w+", name))[:60] or "character"
    return f"wherewithal-{stem}.{extension}"
