"""One section of an open book, with a control on everything in it that can be played."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.books import document
from wherewithal.books.boxes import find_boxes, has_boxes
from wherewithal.books.clock_keys import SectionClocks, written_clocks
from wherewithal.books.document import Block, Inline, Span, text_of, walk
from wherewithal.books.entry import NOTES
from wherewithal.books.findings import GearList
from wherewithal.books.grids import Place
from wherewithal.books.lines import joined, rows_of
from wherewithal.books.mentions import count_in
from wherewithal.books.outline import Excerpt, Outline
from wherewithal.books.reader import game_modules
from wherewithal.books.tables import RollTable
from wherewithal.books.text import clean
from wherewithal.books.ui import clocks
from wherewithal.books.ui.view_actions import Count, Rolled, follow_link, roll_table
from wherewithal.books.ui.view_creatures import bring_in_button, card
from wherewithal.books.ui.view_offers import (
    Seat,
    as_rolled,
    creatures_named,
    loot_buttons,
    offers_of_row,
)
from wherewithal.books.ui.view_text import Control, dice_in, running_text
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.table_commands import book_play
from wherewithal.ui.kit.books import Hoard, book_ui
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.taps import Tap, do

_LONGEST_PASSAGE = 20_000
# Any more creatures that a section names get a button, and no card.
_CARDS_FOR_MENTIONS = 2
# Loot in a paragraph stays marked as given while this many of its first characters are unchanged.
_NAMES_A_PARAGRAPH = 40
_ROOM = re.compile(r"[A-Z]{0,2}\d+[a-z]?[.:)] ")


class Reading(NamedTuple):
    """All that one page of a book is drawn from."""

    book: str
    outline: Outline
    # The index of the page's first part.
    first: int
    page: Excerpt
    # Whether the notes on its gear are for the GM alone.
    is_secret: bool = True
    seat: Seat | None = None
    rolled: Rolled | None = None
    counts: tuple[Count, ...] = ()
    # Paper has no controls.
    is_for_paper: bool = False

    def place_of(self, part: int) -> str:
        return f"{self.book} {self.outline.parts[part].anchor}"


def _find_heading(book: str, outline: Outline, anchor: str) -> Tap | None:
    return follow_link(book, anchor) if anchor in outline.by_anchor else None


def _controls(text: str, place: str, games: tuple[str, ...]) -> list[Control]:
    """A game's own roll, such as a Save, takes the place of the bare dice in it."""
    rules = [each for game in game_modules(games) for each in book_ui(game).rules_in(text)]
    controls = [Control(a, b, button(text[a:b], tap, "roll")) for a, b, tap in rules]
    dice = dice_in(text, place if games else "")
    return controls + [d for d in dice if not any(d.start < b and a < d.end for a, b, _ in rules)]


@lru_cache(maxsize=1_024)
def _text_with_dice(
    book: str, outline: Outline, spans: Inline, place: str, games: tuple[str, ...]
) -> Node:
    """Cached, since a tick or a lit row leaves the rest of the page as it was."""
    controls = _controls(text_of(spans), place, games)
    return html(running_text(spans, controls, partial(_find_heading, book, outline)))


def _without_rooms(spans: Inline) -> str:
    """A link to "C9. Wolf Den" names a room, and does not put a wolf in this one."""
    return "".join(each.text for each in spans if not (each.link and _ROOM.match(each.text)))


def _texts(blocks: Sequence[Block], plain: Callable[[Inline], str] = text_of) -> Iterator[str]:
    for block in walk(blocks):
        if isinstance(block, document.Paragraph):
            yield plain(joined(rows_of(block.spans)))
        elif isinstance(block, document.Code):
            yield block.text
        elif isinstance(block, document.Table):
            yield "\n".join(" · ".join(map(plain, each.cells)) for each in block.rows)


class SectionView:
    """Draws a section, or some of its blocks, once.

    It hands each finding to the first block that it belongs to.
    """

    def __init__(self, reading: Reading, index: int, part: int) -> None:
        self._reading, self._seat, self._part = reading, reading.seat, part
        book = reading.page.book
        self._section = book.document.sections[index]
        self._tables = defaultdict[int, list[RollTable]](list)
        for found in book.tables:
            if found.section == index and not reading.is_for_paper:
                self._tables[found.line].append(found.table)
        own = [each for each in book.creatures if each.section == index and each.sheet]
        self._creatures = [] if reading.is_for_paper else sorted(own, key=lambda each: each.line)
        self._on_cards = {line for each in self._creatures for line in each.whole_lines}
        self._place = reading.place_of(part)
        self._games = games = self._seat.games if self._seat else ()
        self._gear = {g.line: g for g in book.gear if g.section == index and g.game in games}
        self._setups = [s for s in book.setups if s.section == index and s.game in games]
        self._items: dict[int, list[tuple[GearList, int]]] = {}
        for gear in self._gear.values():
            for number, (line, _) in enumerate(gear.items):
                self._items.setdefault(line, []).append((gear, number))
        self._keeps_breaks = reading.book.startswith(NOTES)
        # Loot is not looked for inside a list of gear, nor in rows that have yet to be rolled.
        self._without_loot = {
            inner.line
            for block in walk(self._section.blocks)
            if block.line in self._gear or block.line in self._tables
            for inner in walk([block])
        }
        self._rolled_on = set(self._tables)
        # The index of the first block that is drawn. It is None while the title is.
        self._start: int | None = None

    @cached_property
    def _prose(self) -> str:
        """A random table's rows speak of what may come, and not of what is here."""
        prose = [block for block in self._section.blocks if block.line not in self._rolled_on]
        return "\n".join([self._section.title, *_texts(prose, _without_rooms)])

    def draw(self, start: int, end: int | None) -> Node:
        """The blocks from `start` up to `end`. With no end, also the creatures that it names."""
        own, blocks = {each.name for each in self._creatures}, self._section.blocks
        lines = [*(block.line for block in blocks), self._section.last_line + 1]
        self._start = start
        if start:
            self._creatures = [each for each in self._creatures if each.line >= lines[start]]
        drawn: list[Node] = []
        for block, next_line in zip(blocks[start:end], lines[start + 1 :], strict=False):
            drawn.append(self._block(block))
            if gear := self._gear.get(block.line):
                # These are the items of a line in the middle of an entry.
                others = [self._offers(line, is_named=True) for line, _ in gear.items]
                buttons = book_ui(gear.game).list_buttons(gear, self._hoard_of(gear))
                drawn.append(row(others, buttons, look="offers"))
            drawn.append(self._setups_in(block.line, next_line))
        if end is not None:
            return [drawn, self._cards(lines[end] - 1) if end else None]
        return [drawn, self._cards(lines[-1]), self._mentioned(own)]

    def _setups_in(self, first: int, end: int) -> Node:
        return [
            row(book_ui(each.game).setup_button(each.value), h.small[each.summary], look="offers")
            for each in self._setups
            if first <= each.line < end
        ]

    def _mentioned(self, own: set[str | None]) -> Node:
        """A section with creatures of its own is often one of a bestiary, and names others."""
        if not self._seat:
            return None
        found = [
            each._replace(number=as_rolled(each.number, each.creature.name, self._reading.counts))
            for each in creatures_named(self._reading.outline, self._part, self._prose)
        ]
        others = [
            each for each in found if each.creature.name not in own and (each.number or not own)
        ]
        others.sort(key=lambda each: not each.number)
        cards = [card(*each, can_bring_in=True) for each in others[:_CARDS_FOR_MENTIONS]]
        buttons = [bring_in_button(*each, is_named=True) for each in others[_CARDS_FOR_MENTIONS:]]
        return h.div(".named")[hint("Named here"), cards, row(buttons)] if cards else None

    def _cards(self, last_line: int) -> list[Node]:
        cards: list[Node] = []
        while self._creatures and self._creatures[0].line <= last_line:
            creature = self._creatures.pop(0)
            count = creature.number or (creature.name and count_in(self._prose, creature.name))
            count = as_rolled(count or "", creature.name, self._reading.counts)
            cards.append(card(creature, count, can_bring_in=self._seat is not None))
        return cards

    def _hoard(self, name: str, text: str) -> Hoard:
        """`name` tells it from the section's other loot."""
        totals = tuple((c.notation, c.total) for c in self._reading.counts if c.words in text)
        given = self._seat.given if self._seat else frozenset()
        return Hoard(f"{self._place} {name}", self._reading.is_secret, given, totals)

    def _hoard_of(self, gear: GearList) -> Hoard:
        number = list(self._gear).index(gear.line)
        if not self._reading.counts:
            return self._hoard(str(number), "")
        blocks = [each for each in walk(self._section.blocks) if each.line == gear.line]
        return self._hoard(str(number), "\n".join(_texts(blocks)))

    def _offers(self, line: int, *, is_named: bool = False) -> list[Node]:
        items = self._items.pop(line, [])
        is_named = is_named or len(items) > 1
        return [
            book_ui(gear.game).item_button(gear, index, self._hoard_of(gear), is_named)
            for gear, index in items
        ]

    def _text(self, spans: Inline) -> Node:
        reading, text = self._reading, text_of(spans)
        if not (reading.is_for_paper or has_boxes(text)):
            return _text_with_dice(reading.book, reading.outline, spans, self._place, self._games)
        found = find_boxes(text, self._section.title)
        controls = [Control(start, end, self._clock(clock)) for start, end, clock in found]
        if reading.is_for_paper:
            return running_text(spans, controls)
        find = partial(_find_heading, reading.book, reading.outline)
        return running_text(spans, [*controls, *_controls(text, self._place, self._games)], find)

    def title(self) -> Node:
        title = self._section.title
        return self._text((Span(title),)) if has_boxes(title) else title

    def _labels(self, blocks: Sequence[Block]) -> list[str]:
        written = written_clocks(self._section.title, blocks, keeps_breaks=self._keeps_breaks)
        return [each.label for each in written]

    @cached_property
    def _clocks(self) -> SectionClocks:
        reading, blocks = self._reading, self._section.blocks
        stored = self._seat.clocks if self._seat else {}
        found = SectionClocks(
            reading.book, reading.outline, self._part, self._labels(blocks), stored
        )
        if self._start is not None:
            found.skip(self._labels(blocks[: self._start]))
        return found

    def _clock(self, written: Clock) -> Node:
        if not self._seat:
            return clocks.fixed_boxes(written)
        key, clock = self._clocks.next(written)
        if clock.size == 1:
            return clocks.boxes(key, clock)
        return h.span(".clock")[clocks.boxes(key, clock), clocks.pin_button(key, clock)]

    def _rolling(self, line: int) -> tuple[Node, Sequence[Place]]:
        """The button above a block that can be rolled on, and the places in it that are lit."""
        if not (tables := self._tables.pop(line, None)):
            return None, ()
        reading, rolled = self._reading, self._reading.rolled
        place = reading.book, reading.outline.parts[reading.first].anchor, line
        label = f"Roll {tables[0].name}" if len(tables) == 1 else f"Roll all {len(tables)}"
        name = f"{label}: {self._section.title}" if self._section.title else label
        roll = button([icon("dice"), label], roll_table(*place), "primary", name=name)
        if not rolled or rolled.rolled_table != place:
            return row(roll, look="rolling"), ()
        offers = self._seat and offers_of_row(
            reading.outline, self._part, rolled, self._seat, is_secret=reading.is_secret
        )
        return row(roll, offers, look="rolling"), rolled.rolled_cells

    def _loot_in(self, line: int, text: str) -> Node:
        if line in self._without_loot or not self._games:
            return None
        buttons = loot_buttons(text, self._games, self._hoard(text[:_NAMES_A_PARAGRAPH], text))
        return row(buttons, look="offers") if buttons else None

    def _blocks(self, blocks: Sequence[Block]) -> list[Node]:
        return list(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> Node:
        match block:
            case document.Paragraph():
                return self._paragraph(block)
            case document.Code():
                cards = self._cards(block.line + block.text.count("\n"))
                return [h.p(".code")[self._text((Span(block.text),))], cards]
            case document.Quote():
                return self._quote(block)
            case document.ListBlock():
                return self._list(block)
            case document.Table():
                return self._table(block)
        return h.hr

    def _paragraph(self, block: document.Paragraph) -> Node:
        roll, lit = self._rolling(block.line)
        drawn: list[Node] = [roll]
        kept: list[Inline] = []

        def end_run() -> None:
            if kept:
                spans = joined(kept, keeps_breaks=self._keeps_breaks)
                drawn.append(h.p(dir="auto")[self._text(spans)])
                drawn.append(self._loot_in(block.line, text_of(spans)))
            kept.clear()

        for index, spans in enumerate(rows_of(block.spans)):
            number = block.line + index
            if roll:
                look = {"lit": (index, 0) in lit}
                drawn.append(h.p(class_=look, dir="auto")[self._text(spans)])
            elif not self._on_cards or (number, clean(text_of(spans))) not in self._on_cards:
                kept.append(spans)
            if cards := self._cards(number):
                end_run()
                drawn.append(cards)
        end_run()
        return list(filter(None, drawn))

    def _quote(self, block: document.Quote) -> Node:
        creatures = len(self._creatures)
        inner = self._blocks(block.blocks)
        if len(self._creatures) < creatures:
            # Some authors set a stat block as a quotation. It is not for the players.
            return inner
        text = "\n\n".join(_texts(block.blocks)).strip()
        show: Node = None
        if self._seat and text and len(text) <= _LONGEST_PASSAGE:
            is_shown = text == self._seat.passage
            showing = do(book_play.show_passage, text, self._section.title[:120])
            tap = do(book_play.hide_passage) if is_shown else showing
            show = row(button([icon("eye"), "Show the players"], tap, pressed=is_shown))
        return h.blockquote[inner, show]

    def _list(self, block: document.ListBlock) -> Node:
        roll, lit = self._rolling(block.line)
        items = []
        for index, item in enumerate(block.items):
            offers = self._offers(item.line)
            inner = self._blocks(item.blocks)
            if not inner and item.number is None:
                continue
            first = next(_texts(item.blocks[:1]), "")
            look = {"lit": (index, 0) in lit, "task": has_boxes(first[:3])}
            content = h.div(".offered")[h.div[inner], row(offers)] if offers else inner
            items.append(h.li(class_=look, value=item.number)[content])
        if not items:
            return None
        return [roll, (h.ul if block.items[0].number is None else h.ol)[items]]

    def _table(self, block: document.Table) -> Node:
        on_cards = {each.line for each in self._creatures if each.is_whole_row}
        if block.rows[1:] and all(each.line in on_cards for each in block.rows[1:]):
            return self._cards(block.rows[-1].line)
        entries = (entry for each in self._tables.get(block.line, ()) for entry in each.entries)
        has_heading = all(place[0] for entry in entries for place in entry.places)
        has_heading = has_heading and block.rows[0].line not in self._items
        has_offers = any(each.line in self._items for each in block.rows)
        roll, lit = self._rolling(block.line)
        rows = []
        for number, each in enumerate(block.rows):
            if not any(text_of(cell).strip() for cell in each.cells):
                continue
            cells = [
                h.th(scope="col")[running_text(cell)]
                if has_heading and number == 0 and text_of(cell).strip()
                else h.td(class_={"lit": (number, column) in lit}, dir="auto")[self._text(cell)]
                for column, cell in enumerate(each.cells)
            ]
            offers = h.td(".offer")[self._offers(each.line)] if has_offers else None
            rows.append(h.tr[cells, offers])
        name = f"Table: {self._section.title}" if self._section.title else "Table"
        # A wide table scrolls, which a keyboard must be able to do too.
        grid = h.div(".grid-box", role="group", aria_label=name, tabindex=0)[h.table[h.tbody[rows]]]
        loot = self._loot_in(block.line, next(_texts([block])))
        return [roll, grid, loot, self._cards(block.rows[-1].line)]
