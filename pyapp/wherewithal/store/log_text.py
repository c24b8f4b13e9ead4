"""A log as text to keep or paste. What players typed stays text, never markup."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby, starmap
from operator import itemgetter

from wherewithal.engine.log import Entry
from wherewithal.store.long_work import Work, gather
from wherewithal.text.directions import in_text
from wherewithal.text.words import with_full_stop


def _plain(text: str) -> str:
    one_line = in_text(" ".join(text.split()))
    return re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", one_line)


def _faces(entry: Entry) -> str:
    dice = [die.text for event in entry.events for die in event.dice]
    return f" ({', '.join(dice)})" if dice else ""


def chat_line(name: str, entry: Entry) -> str:
    """One line. A zero-width space after each @ keeps a name from summoning a whole server."""
    line = f"{name}: " * bool(name) + entry.message + _faces(entry)
    return _plain(line).replace("\\&", "&").replace("@", "@\u200b")


def _item(who: str, entry: Entry) -> tuple[str, str]:
    """Its day, and its line."""
    when = datetime.fromtimestamp(entry.at / 1000)
    headline = _plain(f"{who}: " * bool(who) + entry.headline)
    details = _plain(" ".join(event.words for event in entry.events) + _faces(entry))
    # A death must not hide in a line of working.
    points = [f"{c.name or who}: {c.label}".removeprefix(": ") for c in entry.changes if c.next]
    stressed = [
        f"**{_plain(with_full_stop(each))}**" for each in points if each not in entry.headline
    ]
    text = " ".join([f"**{with_full_stop(headline)}**", *stressed, details]).rstrip()
    line = f"- {when.hour:02}:{when.minute:02} {f'~~{text}~~' if entry.undone else text}"
    return when.date().isoformat(), line


def writing_markdown(title: str, entries: Iterable[tuple[str, Entry]]) -> Work[str]:
    """`entries` come newest first, as logs are read, and are written oldest first."""
    items = yield from gather(starmap(_item, entries))
    lines = [f"# {_plain(title)}"]
    for day, same in groupby(reversed(items), itemgetter(0)):
        lines += ["", f"## {day}", "", *map(itemgetter(1), same)]
    return "\n".join(lines) + "\n"


def file_name(name: str, extension: str) -> str:
    stem = "-".join(re.findall(r"\w+", name))[:60] or "character"
    return f"wherewithal-{stem}.{extension}"
