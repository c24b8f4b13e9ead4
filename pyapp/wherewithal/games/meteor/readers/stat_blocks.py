"""Stat blocks, one or a page of them: whose name is whose, and what is left for the notes."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from wherewithal.dice import RefusedError
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.readers import attacks, stats
from wherewithal.games.meteor.readers import wording as say
from wherewithal.games.meteor.readers.attacks import Arms
from wherewithal.games.meteor.readers.plain import BULLET, HEADING, depth, plain, unmarked
from wherewithal.games.meteor.readers.stats import Run
from wherewithal.games.meteor.sheet import ABILITIES, MAX_ARMOR, MAX_SCORE, Sheet

MAX_BLOCKS = 50
_LONGEST_NAME = 120
_LONGEST_LINE = 2_000
_LABEL = re.compile(r"(?i)(?:stats?|stat ?block|statistics|abilities|attacks?)\W*")
_NAME_LABEL = re.compile(r"(?i)^name ?: ?")
_CROWD = re.compile(r"(?i),? ?(?:[(\[]detachment[)\]]|(?:^|(?<=[,:]) ?)detachment$)")
_ENDS_OPEN = re.compile(r"(?i)(?:[,;+&/]|\b(?:or|and))$")
_STARTS_OPEN = re.compile(r"(?i)[(\[,]|(?:or|and)\b")


class Block(NamedTuple):
    name: str | None
    # The opponent, or why there is none.
    found: Sheet | RefusedError
    unread: str


class _Head(NamedTuple):
    """The text above a block's first stat."""

    # What belongs to the block before.
    earlier: str
    name: str | None
    # The lines between the name and the stat line, and the start of that line.
    lines: list[str]
    lead: str


def read_page(text: str) -> list[Block]:
    """Every block, also those that cannot be used. Refused if there is none at all."""
    text = stats.without_tables(plain(text))
    return _blocks(text, _runs(text))


def read_one(text: str) -> tuple[str | None, Sheet, str]:
    """The first block. Any others are left unread."""
    text = stats.without_tables(plain(text))
    first, *others = _runs(text)
    cut = len(text)
    if others:
        cut = first[-1].end + len(_head(text[first[-1].end : others[0][0].start]).earlier)
    [block] = _blocks(text[:cut], [first])
    if isinstance(block.found, RefusedError):
        raise block.found
    return block.name, block.found, _notes([block.unread, *text[cut:].split("\n")])


def _runs(text: str) -> list[Run]:
    runs = stats.runs(text)
    blocks = [run for run in runs if stats.is_block(run)]
    if not blocks:
        raise RefusedError(say.stats_missing(stats.missing(max(runs, key=len, default=[]))))
    if len(blocks) > MAX_BLOCKS:
        raise RefusedError(say.too_many_blocks(MAX_BLOCKS))
    return blocks


def _blocks(text: str, runs: list[Run]) -> list[Block]:
    heads = [_head(text[: runs[0][0].start], is_first=True)]
    heads += [_head(text[before[-1].end : run[0].start]) for before, run in pairwise(runs)]
    tails = [*(head.earlier for head in heads[1:]), text[runs[-1][-1].end :]]
    blocks = [_block(text, *each) for each in zip(runs, heads, tails, strict=True)]
    unread = _notes([*heads[0].earlier.split("\n"), blocks[0].unread])
    return [blocks[0]._replace(unread=unread), *blocks[1:]]


def _as_name(line: str) -> str | None:
    name = _NAME_LABEL.sub("", unmarked(line)).strip(' \t:,;|.–—-(["').replace("\t", " ")
    is_name = any(map(str.isalpha, name)) and not _LABEL.fullmatch(name)
    if name.count('"') % 2:
        name = name + '"' if f'{name}"' in line else f'"{name}'
    return name if is_name and len(name) <= _LONGEST_NAME else None


def _is_title(line: str) -> bool:
    """Whether a line with no mark looks like a name, rather than like prose or an attack."""
    is_prose = line.startswith((BULLET, "(")) or line.endswith((".", ",", "!")) or ": " in line
    is_short = len(line.split()) <= 12 and not attacks.has_dice(line) and depth(line) == 0
    return bool(_NAME_LABEL.match(unmarked(line))) or (is_short and not is_prose)


def _head(text: str, *, is_first: bool = False) -> _Head:
    # After a block, the first line is the rest of its stat line.
    *above, lead = text.split("\n")
    rest = ""
    if not above and not is_first:
        cut = max(lead.rfind(mark) for mark in (". ", ")", ";")) + 1
        rest, lead = lead[:cut], lead[cut:]
    named, _, after = lead.partition(":") if attacks.has_dice(lead) else (lead, "", "")
    if not attacks.has_dice(named) and (name := _as_name(_CROWD.sub("", named.rstrip(" ,")))):
        crowd = "detachment," * bool(_CROWD.search(named.rstrip(" ,")))
        return _Head("\n".join(above) + rest, name, [], crowd + after + "(" * (depth(named) > 0))
    lead = "" if _LABEL.fullmatch(unmarked(lead)) else unmarked(lead)
    own = [n for n in range(0 if is_first else 1, len(above)) if _as_name(_CROWD.sub("", above[n]))]
    headings = [n for n in own if above[n].startswith(HEADING) and not above[n].endswith(":")]
    titles = headings or [n for n in own if _is_title(above[n])]
    if not titles:
        kept = len(above) * (not is_first)
        return _Head("\n".join(above[:kept]) + rest, None, above[kept:], lead)
    at = titles[-1]
    crowd = "detachment," * bool(_CROWD.search(above[at]))
    name = _as_name(_CROWD.sub("", above[at]))
    return _Head("\n".join(above[:at]), name, above[at + 1 :], crowd + lead)


def _is_wrapped(line: str, following: str) -> bool:
    """Whether a stat line goes on in the next, as in a PDF's narrow column."""
    if not following or len(line) > _LONGEST_LINE or following.startswith((BULLET, HEADING)):
        return False
    if depth(line) > 0 or _ENDS_OPEN.search(line) or _STARTS_OPEN.match(following):
        return True
    is_in_a_name = line[-1:].isalpha() and not line.casefold().endswith("detachment")
    return is_in_a_name and following[0].islower() and attacks.has_dice(following)


def _block(text: str, run: Run, head: _Head, tail: str) -> Block:
    last, *below = tail.split("\n")
    while below and _is_wrapped(last.rstrip(), below[0]):
        last = f"{last} {below.pop(0)}"
    between = [_unwrapped(text[before.end : stat.start]) for before, stat in pairwise(run)]
    lead = head.lead.removesuffix("(")
    line = ",".join([lead, *between, last])
    if depth(line) < 0:
        # The whole block stood in brackets.
        line = ",".join(re.split(r"[)\]](?=[^)\]]*$)", line))
    arms = attacks.read(line)
    takes_bullets = not arms.attacks
    arms, above = _with_lines(arms, head.lines, takes_bullets=takes_bullets)
    arms, below = _with_lines(arms, below, takes_bullets=takes_bullets)
    unread = _notes([*above, ", ".join(arms.unread), *below])
    try:
        return Block(head.name, _sheet(run, arms), unread)
    except RefusedError as refusal:
        return Block(head.name, refusal, unread)


def _unwrapped(text: str) -> str:
    whole, *lines = text.split("\n")
    for line in lines:
        whole += f" {line}" if _is_wrapped(whole, line) else f"\n{unmarked(line)}"
    return whole


def _with_lines(arms: Arms, lines: list[str], *, takes_bullets: bool) -> tuple[Arms, list[str]]:
    """Lines that hold only attacks are read, up to the first of prose. Gives the others back."""
    for index, line in enumerate(lines):
        if not line or _LABEL.fullmatch(unmarked(line)):
            continue
        own = attacks.read(unmarked(line))
        is_plain = all(len(a.name.split()) <= 4 and ":" not in a.name for a in own.attacks)
        is_whole = all(
            note.startswith(tuple(f"{a.name}:" for a in own.attacks)) for note in own.unread
        )
        is_note = line.startswith(BULLET) and own.attacks and not takes_bullets
        if not ((own.attacks or own.detachment) and is_plain and is_whole) or is_note:
            return arms, lines[index:]
        arms = attacks.read(unmarked(line), arms)
    return arms, []


def _notes(lines: list[str]) -> str:
    kept = (line.removeprefix(HEADING).replace("\t", " ").strip() for line in lines)
    return "\n".join(line for line in kept if any(map(str.isalnum, line)))


def _sheet(run: Run, arms: Arms) -> Sheet:
    if lacking := stats.missing(run):
        raise RefusedError(say.stats_missing(lacking))
    values: dict[str, Any] = {}
    for name, now, top, *_ in run:
        limit = MAX_ARMOR if name == "armor" else MAX_SCORE
        if values.setdefault(name, now) != now:
            raise RefusedError(say.stat_twice(name, values[name], now))
        if top > limit:
            raise RefusedError(say.stat_too_high(name, top, limit))
        if now > top:
            raise RefusedError(say.stat_above_maximum(name, now, top))
        if name != "armor":
            values[f"{name}_max"] = top
    return Sheet(**values, opponent=True, detachment=arms.detachment, attacks=arms.attacks)


def written(sheet: Sheet) -> str:
    """A stat line, unhurt, that reads back as this opponent."""
    fields = [f"{sheet.hp_max} HP", *[f"{sheet.armor} Armor"] * bool(sheet.armor)]
    fields += [f"{sheet.maximum(ability)} {label(ability)}" for ability in ABILITIES]
    fields += [*map(attacks.written, sheet.attacks), *["detachment"] * sheet.detachment]
    return ", ".join(fields)
