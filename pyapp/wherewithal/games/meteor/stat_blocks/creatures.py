"""Finds the creatures in a page, each with its own name, attacks, gear and notes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from wherewithal.books.document import Document
from wherewithal.books.findings import Remark
from wherewithal.books.lines import Line
from wherewithal.books.pasted import parse_pasted
from wherewithal.books.text import clipped, open_brackets
from wherewithal.dice import RefusedError
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks import attacks, gear, names, scores, sheets
from wherewithal.games.meteor.stat_blocks.items import Gear
from wherewithal.games.meteor.stat_blocks.passages import Passage, passages
from wherewithal.schema import InvalidError
from wherewithal.text.words import listed, sentence

MAX_BLOCKS = 50
MAX_NOTES = 20_000
_MOST_DOUBTS = 20
_LONGEST_LINE = 2_000
_ENDS_OPEN = re.compile(r"(?i)(?:[,;+&/]|\b(?:or|and))$")
_STARTS_OPEN = re.compile(r"(?i)[(\[,]|(?:or|and)\b")
_GEAR_LABEL = re.compile(r"(?i)\b(?:gear|equipment|inventory|items|loot|carries) ?:(?! ?none\b)")


@dataclass
class Block:
    """One stat block, whether or not it can be used."""

    line: int
    name: str | None = None
    # None if its numbers cannot be used. Its last remark then says why.
    sheet: Sheet | None = None
    notes: str = ""
    remarks: list[Remark] = field(default_factory=list)
    # The lines that were read as its name, numbers, attacks and gear, and what was left of them.
    used: list[Line] = field(default_factory=list)
    left_over: str = ""
    is_named_by_heading: bool = False


@dataclass
class _Place:
    """Where a block lies in its passage."""

    group: scores.Group
    # The indices of the lines with its first score, its last score and its name.
    first: int
    last: int
    title: int | None
    # The text before the first score on its line, and after the last score on its line.
    before: str
    after: str
    lead: names.Lead

    @property
    def start(self) -> int:
        return self.first if self.title is None else self.title


def read_page(text: str) -> list[Block]:
    """Every block in pasted text. It is refused if there is none at all."""
    return _all_blocks(parse_pasted(text))


def read_one(text: str) -> tuple[Block, str]:
    """The first block in pasted text, which must be usable, and all the text that is not in it."""
    page = parse_pasted(text)
    block = _all_blocks(page)[0]
    if not block.sheet:
        raise RefusedError(block.remarks[-1].text)
    rest = [(block.line, block.left_over)]
    for section in page.sections:
        if names.as_name(section.title) != block.name and not scores.is_any_in(section.title):
            rest.append((section.line, section.title))
        for lines, name in passages(section):
            if name and name != block.name:
                rest.append((lines[0].number, name))
            rest += [(line.number, _as_note(line)) for line in lines if line not in block.used]
    return block, _joined([text for _, text in sorted(rest, key=lambda each: each[0])])


def _all_blocks(page: Document) -> list[Block]:
    blocks: list[Block] = []
    for index in range(len(page.sections)):
        for block in in_section(page, index):
            blocks.append(block)
            if len(blocks) > MAX_BLOCKS:
                text = f"At most {MAX_BLOCKS} stat blocks can be read at once."
                raise RefusedError(sentence("too_many_blocks", text, limit=MAX_BLOCKS))
    if not blocks:
        texts = [_text(each.lines) for section in page.sections for each in passages(section)]
        groups = [group for text in texts for group in scores.groups(text)]
        raise RefusedError(sheets.no_block(scores.missing(max(groups, key=len, default=[]))))
    return blocks


def in_section(page: Document, index: int) -> Iterator[Block]:
    titles = [title for title in page.titles_above(index) if not scores.is_any_in(title)]
    # A heading such as "Stats" names nobody, so the one above it is used.
    heading = next(filter(names.as_name, titles), "")
    for passage in passages(page.sections[index]):
        for block in _blocks(passage, heading):
            if block.is_named_by_heading:
                block.notes = _joined([block.notes, *_subsections(page, index)])[:MAX_NOTES]
            yield block


def _subsections(page: Document, index: int) -> Iterator[str]:
    """The text of the sections under this one, up to the first that has a creature of its own."""
    size = 0
    for at in range(index + 1, len(page.sections)):
        section = page.sections[at]
        if section.level <= page.sections[index].level or size > MAX_NOTES:
            return
        lines = [line for passage in passages(section) for line in passage.lines]
        if scores.is_any_in(_text(lines)):
            return
        size += len(_text(lines))
        yield from [section.title, *map(_as_note, lines)]


def _text(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _as_note(line: Line) -> str:
    text = line.text.replace("\t", " ")
    return f"- {text}" if line.starts_item else text


def _joined(texts: Sequence[str]) -> str:
    return "\n".join(text for text in texts if any(map(str.isalnum, text)))


def _blocks(passage: Passage, heading: str) -> Iterator[Block]:
    lines, text = passage.lines, _text(passage.lines)
    if not scores.WORD.search(text):
        return
    places = _places(lines, text, heading)
    if passage.name and not places:
        refusal = sheets.no_block(scores.missing(max(scores.groups(text), key=len, default=[])))
        remark = Remark(lines[0].number, lines[0].text, refusal, is_problem=True)
        yield Block(lines[0].number, passage.name, remarks=[remark])
    doubt = _prefer_heading(lines, places, heading)
    for index, place in enumerate(places):
        block = Block(lines[place.first].number, used=lines[place.first : place.last + 1])
        if doubt and index == 0:
            block.remarks.append(doubt)
        above: list[Line] = []
        if place.title is not None:
            written_name = lines[place.title].text
            block.used.append(lines[place.title])
            above = lines[place.title + 1 : place.first]
        elif place.lead.name or passage.name:
            written_name = passage.name or place.lead.name or ""
        else:
            written_name = heading
            block.is_named_by_heading = bool(heading) and len(places) == 1
            above = lines[: place.first] if index == 0 else []
            if heading and (place.lead.description or (place.first and lines[place.first].depth)):
                told = "No name stands beside it, so it is named after its heading."
                block.remarks.append(Remark(block.line, lines[place.first].text, told))
        block.name = names.as_name(written_name)
        end = places[index + 1].start if index + 1 < len(places) else len(lines)
        below = _own_lines(lines, place, end)
        stat_line = _stat_line(block, text, place, below)
        if any(names.CROWD.search(each.rstrip(" ,:")) for each in (written_name, place.before)):
            stat_line = f"detachment,{stat_line}"
        _fill(block, text, place, lines[place.first].text, stat_line, above, below)
        yield block


def _places(lines: list[Line], text: str, heading: str) -> list[_Place]:
    offsets = [0, *accumulate(len(line.text) + 1 for line in lines)]
    places: list[_Place] = []
    for group in scores.groups(text):
        if not scores.is_block(text, group):
            continue
        start, end = group[0].start, group[-1].end
        first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1) - 1
        if places and first <= places[-1].last:
            # It starts on the line where the last one ended, and so stays in that one's notes.
            continue
        before, after = text[offsets[first] : start], text[end : offsets[last + 1] - 1]
        title = names.title_above(lines, places[-1].last + 1 if places else 0, first)
        has_name = title is not None or bool(heading and not names.is_general(heading))
        lead = names.read_lead(before, lines[first], has_other_name=has_name)
        places.append(_Place(group, first, last, None if lead.name else title, before, after, lead))
    return places


def _stat_line(block: Block, text: str, place: _Place, below: list[Line]) -> str:
    """All that stands around the scores. Lines that it wraps onto are taken out of `below`."""
    between = [_unwrapped(text[one.end : other.start]) for one, other in pairwise(place.group)]
    after = place.after
    while below and _is_wrapped(after, below[0]):
        block.used.append(below[0])
        after += f" {below.pop(0).text}"
    return ",".join([place.lead.attacks, *between, _inside_brackets(after)])


def _prefer_heading(lines: list[Line], places: list[_Place], heading: str) -> Remark | None:
    """Drops the first block's title where the heading is the likelier name."""
    if not (places and heading) or names.is_general(heading):
        return None
    place = places[0]
    if place.title is None or any(each.title is not None for each in places[1:]):
        return None
    title = lines[place.title]
    is_beside = place.title == place.first - 1 and not lines[place.first].starts_paragraph
    is_tagline = place.title == 0
    if not is_tagline and (title.is_bold or is_beside) and len(title.text.split()) <= 5:
        return None
    if title.text.casefold().startswith("name") or names.as_name(title.text) == heading:
        return None
    if not title.is_bold and title.text.istitle() and len(title.text.split()) <= 3:
        return Remark(title.number, title.text, f"This is taken as its name, and not “{heading}”.")
    place.title = None
    if len(title.text.split()) > 3:
        return None
    return Remark(title.number, title.text, "This could be its name. The heading is used instead.")


def _own_lines(lines: list[Line], place: _Place, end: int) -> list[Line]:
    """The lines under a block. One that is an item of a list ends where that item does."""
    opening = lines[place.start]
    below = lines[place.last + 1 : end]
    if opening.starts_item and (place.lead.name or place.title is not None):
        for index, line in enumerate(below):
            if line.depth < opening.depth or (line.depth == opening.depth and line.starts_item):
                return below[:index]
    return below


def _is_wrapped(text: str, following: Line) -> bool:
    """Whether a stat line goes on in the next line, as it does in a PDF's narrow column."""
    if following.starts_paragraph or following.is_bold or len(text) > _LONGEST_LINE:
        return False
    if open_brackets(text) > 0 or _ENDS_OPEN.search(text) or _STARTS_OPEN.match(following.text):
        return True
    is_in_a_name = text[-1:].isalpha() and not text.casefold().endswith("detachment")
    return is_in_a_name and following.text[0].islower() and attacks.has_dice(following.text)


def _unwrapped(text: str) -> str:
    whole, *lines = text.split("\n")
    for line in filter(None, lines):
        is_wrapped = _is_wrapped(whole, Line(0, line, starts_paragraph=False))
        whole += f" {line}" if is_wrapped else f"\n{line}"
    return whole


def _inside_brackets(rest: str) -> str:
    """Where the whole block stands in brackets, the closing one becomes a separator."""
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", rest):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return f"{rest[: bracket.start()]},{rest[bracket.end() :]}"
    return rest


def _fill(
    block: Block,
    text: str,
    place: _Place,
    source: str,
    stat_line: str,
    above: list[Line],
    below: list[Line],
) -> None:
    carried = Gear()
    if label := _GEAR_LABEL.search(stat_line):
        gear.read_lines(carried, [Line(block.line, stat_line[label.start() :])])
        stat_line = stat_line[: label.start()]
    below = _take_gear(block, carried, below)
    own = attacks.read(stat_line[:_LONGEST_LINE])
    above, attacks_above = _take_attacks(block, above, takes_bullets=not own.attacks)
    below, attacks_below = _take_attacks(block, below, takes_bullets=not own.attacks)
    arms = attacks.read("\n".join([stat_line[:_LONGEST_LINE], *attacks_above, *attacks_below]))
    if stat_line[_LONGEST_LINE:]:
        arms.notes.append(stat_line[_LONGEST_LINE:])
    try:
        sheet, assumed = sheets.make_sheet(text, place.group, arms)
        block.sheet, left = sheets.carrying(sheet, carried)
    except (RefusedError, InvalidError) as refusal:
        block.remarks.append(Remark(block.line, source, refusal.args[0], is_problem=True))
        return
    block.remarks += [Remark(block.line, source, each) for each in assumed]
    block.remarks += _doubts(block.line, arms)
    block.remarks += carried.remarks
    unused = [remark.source for remark in carried.remarks]
    if left:
        unused.append(f"It also has {listed(item.name for item in left)}.")
        block.remarks.append(Remark(block.line, unused[-1], "No slot is free: kept in the notes."))
    block.left_over = _joined([place.lead.description, ", ".join(arms.notes), *unused])
    notes = [*map(_as_note, above), block.left_over, *map(_as_note, below)]
    block.notes = _joined(notes)[:MAX_NOTES]


def _doubts(line: int, arms: attacks.Arms) -> Iterator[Remark]:
    """Parts of a stat line that look as if they should have changed the sheet."""
    for part in arms.unread[:_MOST_DOUBTS]:
        is_score = re.fullmatch(r"[-+]?\d+ ?[^\W\d]+\.?|[^\W\d]+:? \d+\.?|\d+", part)
        names_a_score = bool(scores.WORD.search(part)) and len(part.split()) == 2
        if is_score or names_a_score:
            text = f"“{clipped(part)}” was not understood, and is kept in the notes."
            # "2 daggers" is only a count, which the author need not mend.
            yield Remark(line, part, text, is_problem=names_a_score or not part.islower())
        elif re.search(r"(?i)\b\d*d\d|detachment", part):
            yield Remark(line, part, "This changes nothing on the sheet, and is kept in the notes.")
    for part in arms.extras:
        if attacks.has_dice(part):
            yield Remark(line, part, "Only the attack's first dice are rolled.")


def _take_gear(block: Block, carried: Gear, lines: list[Line]) -> list[Line]:
    """Reads the lines that are labelled as gear, and a list under such a label. Gives the rest."""
    others: list[Line] = []
    listing: Line | None = None
    for line in lines:
        if listing and line.starts_item and line.depth > listing.depth:
            gear.read_lines(carried, [line])
        elif label := _GEAR_LABEL.match(line.text):
            listing = None if line.text[label.end() :].strip() else line
            gear.read_lines(carried, [Line(line.number, line.text)])
        else:
            listing = None
            others.append(line)
            continue
        block.used.append(line)
    return others


def _take_attacks(
    block: Block, lines: list[Line], *, takes_bullets: bool
) -> tuple[list[Line], list[str]]:
    """Parts notes from attacks. After a line of prose, only a labelled line can be attacks."""
    notes: list[Line] = []
    found: list[str] = []
    for line in lines:
        if len(line.text) > _LONGEST_LINE or len(found) > 50:
            notes.append(line)
        elif not notes and names.LABEL.fullmatch(line.text):
            block.used.append(line)
        elif _holds_attacks(line, after_prose=bool(notes), takes_bullets=takes_bullets):
            block.used.append(line)
            found.append(line.text)
        else:
            notes.append(line)
    return notes, found


def _holds_attacks(line: Line, *, after_prose: bool, takes_bullets: bool) -> bool:
    is_labelled = attacks.LABEL.match(line.text)
    if after_prose and not is_labelled and "detachment" not in line.text.casefold():
        return False
    arms = attacks.read(line.text)
    if is_labelled:
        return bool(arms.attacks)
    if not arms.attacks:
        return arms.detachment and not arms.notes
    if after_prose or arms.unread or (line.starts_item and not takes_bullets):
        return False
    # "1d4 drones" under a block is how many there are.
    if attacks.has_dice(line.text.split()[0]):
        return False
    return all(len(each.name.split()) <= 4 and ":" not in each.name for each in arms.attacks)
