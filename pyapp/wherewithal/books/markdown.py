"""Turns Markdown into a `Document`, with markdown-it-py."""

import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from wherewithal.books import document
from wherewithal.books.document import Block, Document, Inline, Section, Span, Style, text_of
from wherewithal.books.spreadsheets import spreadsheet_rule
from wherewithal.books.text import superscript

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

T = TypeVar("T")
# Work that can be paused. It yields how far it has come, from 0 to 1, and returns its result.
Steps: TypeAlias = Generator[float, None, T]

_LINES_IN_A_SLICE = 200
# markdown-it-py takes quadratic time on some very long paragraphs, so they are parsed in pieces.
_CHARACTERS_IN_A_PIECE = 4_000
FRONT_MATTER = re.compile(r"---[ \t]*\n(?:(?:[\w-]+:.*|[ \t-].*|)\n){1,60}?---[ \t]*(?=\n|\Z)")
_FRONT_TITLE = re.compile(r"(?m)^title: *(.*)")
_HAS_MARKUP = re.compile(r"[\n\\`*_~\[<&]")
# A byte order mark, NULs and a terminal's colours.
_NOISE = re.compile(r"[\ufeff\0]|\x1b\[[0-9;]{0,20}m")
# Word processors and web pages put a no-break space where Markdown needs a plain one.
_HARD_SPACE_AFTER_MARK = re.compile(r"(?m)^( {0,12}(?:#{1,6}|[-*+]|[0-9]{1,9}[.)]))\xa0")
_BREAK = re.compile(r"(?i)<br ?/?>")
_SUPERSCRIPT = re.compile(r"(?i)<sup>([^<>]{1,20})</sup>")
# Jekyll allows spaces in a picture's address, and CommonMark only between angle brackets.
_PICTURE_WITH_SPACES = re.compile(
    r"(?i)(!\[[^\[\]\n]{0,200}\]\()"
    r"([^\s<>\"]{1,300} [^\n<>\"]{0,200}?\.(?:png|jpe?g|gif|webp|svg))\)"
)
_STYLES: dict[str, Style] = {"strong": "strong", "em": "em", "s": "s"}


def finish(steps: Steps[T]) -> T:
    """Do all the steps at once."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is loaded on first use.

    # Indented code is off because pasted text is often indented.
    parser = MarkdownIt("commonmark", {"html": False})
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.block.ruler.after("table", "spreadsheet", spreadsheet_rule, {"alt": ["paragraph"]})
    return parser


def parse(text: str) -> Document:
    return finish(parse_in_steps(text))


def parse_in_steps(text: str) -> Steps[Document]:
    text = re.sub(r"\r\n?", "\n", _NOISE.sub("", text))
    text = _HARD_SPACE_AFTER_MARK.sub(r"\1 ", text)
    title = ""
    front = FRONT_MATTER.match(text)
    if front and re.search(r"(?m)^[a-z_-]+:", front[0]):
        if named := _FRONT_TITLE.search(front[0]):
            title = named[1].strip().strip("\"'")
        # It is replaced by empty lines, so that the later lines keep their numbers.
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = text.split("\n")
    # The parser collects the definitions of links here.
    environment: dict[str, Any] = {}
    tokens: list[Token] = []
    start = 0
    while start < len(lines):
        found, start = _parse_slice(lines, start, environment)
        for token in found:
            tokens += _fenced_table(token) or [token]
        yield 0.5 * start / len(lines)
    parsed = 0
    for index, token in enumerate(tokens):
        if token.type != "inline":
            continue
        token.meta["spans"] = []
        for piece in _pieces(token.content):
            token.meta["spans"] += _spans(piece, environment)
            parsed += len(piece) + 1
            if parsed > _CHARACTERS_IN_A_PIECE:
                parsed = 0
                yield 0.5 + 0.5 * index / len(tokens)
    sections = _sections(_blocks(iter(tokens), lines, is_top=True), len(lines))
    headings = [section.title for section in sections if section.level == 1]
    first = next((section.title for section in sections if section.title), "")
    if headings and (headings[0] == first or not title):
        title = headings[0]
    return Document(title or first, sections)


def _parse_slice(
    lines: list[str], start: int, environment: dict[str, Any]
) -> tuple[list["Token"], int]:
    """The tokens of some whole blocks from `start` on, and the line where the next ones start."""
    size = _LINES_IN_A_SLICE
    while True:
        tokens: list[Token] = []
        end = min(start + size, len(lines))
        _parser().block.parse("\n".join(lines[start:end]), _parser(), environment, tokens)
        for token in tokens:
            if token.map:
                token.map = [line + start for line in token.map]
        if end == len(lines):
            return tokens, end
        # Where a slice is cut can change how its last two blocks are read, so they wait.
        openings = [n for n, token in enumerate(tokens) if token.level == 0 and token.map]
        if len(openings) > 2:
            return tokens[: openings[-2]], _line(tokens[openings[-2]]) - 1
        size *= 4


def _fenced_table(token: "Token") -> list["Token"]:
    """The tokens of a table, if this is a code fence that holds nothing else."""
    if token.type != "fence" or not re.search(r"[,;\t|]", token.content):
        return []
    tokens: list[Token] = []
    _parser().block.parse(token.content, _parser(), {}, tokens)
    if [each.type for each in tokens if each.level == 0] != ["table_open", "table_close"]:
        return []
    for each in tokens:
        if each.map:
            each.map = [line + _line(token) for line in each.map]
    return tokens


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _CHARACTERS_IN_A_PIECE:
        end = start + _CHARACTERS_IN_A_PIECE
        line_end = text.rfind("\n", start + 1, end)
        cut = line_end if line_end > start else end
        yield text[start:cut]
        start = cut
    yield text[start:]


def _spans(source: str, environment: dict[str, Any]) -> list[Span]:
    if not _HAS_MARKUP.search(source):
        return [Span(source)] if source else []
    spans: list[Span] = []
    styles: list[Style] = []
    link = ""
    source = _PICTURE_WITH_SPACES.sub(r"\1<\2>)", source)
    for token in _parser().parseInline(source, environment)[0].children or []:
        if token.tag in _STYLES and token.nesting > 0:
            styles.append(_STYLES[token.tag])
        elif token.tag in _STYLES:
            styles.pop()
        elif token.type in ("link_open", "link_close"):
            link = str(token.attrs.get("href", ""))
        elif token.type in ("softbreak", "hardbreak"):
            spans.append(Span("\n", frozenset(styles), link))
        elif token.type == "code_inline":
            spans.append(Span(token.content, frozenset([*styles, "code"]), link))
        elif token.type == "image":
            description, address = " ".join(token.content.split()), str(token.attrs["src"])
            spans.append(Span(description, frozenset(styles), link, address))
        elif token.content:
            # Cells need these two tags, which Markdown lacks.
            text = _SUPERSCRIPT.sub(lambda found: superscript(found[1]), token.content)
            spans.append(Span(_BREAK.sub("\n", text), frozenset(styles), link))
    return spans


def _line(token: "Token") -> int:
    assert token.map
    return token.map[0] + 1


@dataclass(frozen=True)
class _Heading:
    line: int
    level: int
    title: str


def _inline(tokens: Iterator["Token"]) -> Inline:
    """Reads the text of a paragraph or a heading, and the token that closes it."""
    spans = tuple(next(tokens).meta["spans"])
    next(tokens)
    return spans


def _blocks(
    tokens: Iterator["Token"], lines: list[str], *, is_top: bool = False
) -> list[Block | _Heading]:
    """Reads tokens up to the one that closes the enclosing block."""
    blocks: list[Block | _Heading] = []
    for token in tokens:
        if token.nesting < 0:
            break
        line = _line(token)
        match token.type:
            case "heading_open" if is_top:
                title = " ".join(text_of(_inline(tokens)).split())
                blocks.append(_Heading(line, int(token.tag[1]), title))
            case "heading_open":
                # A heading in a quote or a list starts no section, so it is kept as a bold line.
                bold = (span._replace(styles=span.styles | {"strong"}) for span in _inline(tokens))
                blocks.append(document.Paragraph(line, tuple(bold)))
            case "paragraph_open":
                blocks.append(document.Paragraph(line, _inline(tokens)))
            case "fence":
                blocks.append(document.Code(line + 1, token.content.rstrip("\n")))
            case "hr":
                blocks.append(document.Divider(line))
            case "blockquote_open":
                blocks.append(document.Quote(line, _inner_blocks(tokens, lines)))
            case "bullet_list_open" | "ordered_list_open":
                blocks.append(_list(line, tokens, lines))
            case "table_open":
                blocks += _table(line, tokens, lines)
    return blocks


def _inner_blocks(tokens: Iterator["Token"], lines: list[str]) -> tuple[Block, ...]:
    return tuple(block for block in _blocks(tokens, lines) if not isinstance(block, _Heading))


def _list(line: int, tokens: Iterator["Token"], lines: list[str]) -> document.ListBlock:
    items: list[document.ListItem] = []
    for token in tokens:
        if token.nesting < 0:
            break
        number = int(token.info) if token.info else None
        if number is not None and items:
            # Authors often write "1." before every item, and leave the counting to Markdown.
            number = max(number, (items[-1].number or 0) + 1)
        items.append(document.ListItem(_line(token), number, _inner_blocks(tokens, lines)))
    return document.ListBlock(line, tuple(items))


def _table(line: int, tokens: Iterator["Token"], lines: list[str]) -> list[Block]:
    """The table, and then any lines of text that stood straight under it."""
    rows: list[document.Row] = []
    below: list[Block] = []
    cells: list[Inline] = []
    opening = None
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            opening, cells = token, []
        elif token.type == "inline":
            cells.append(tuple(token.meta["spans"]))
        elif token.type == "tr_close" and opening:
            if opening.meta.get("is_row") or "|" in lines[_line(opening) - 1]:
                rows.append(document.Row(_line(opening), tuple(cells)))
            else:
                below.append(document.Paragraph(_line(opening), cells[0]))
    return [document.Table(line, tuple(rows)), *below]


def _sections(blocks: list[Block | _Heading], line_count: int) -> tuple[Section, ...]:
    groups: list[tuple[_Heading, list[Block]]] = []
    for block in blocks:
        if isinstance(block, _Heading):
            groups.append((block, []))
        elif groups:
            groups[-1][1].append(block)
        else:
            groups.append((_Heading(1, 0, ""), [block]))
    sections: list[Section] = []
    open_sections: list[int] = []
    for index, (heading, own) in enumerate(groups):
        while open_sections and sections[open_sections[-1]].level >= heading.level:
            open_sections.pop()
        parent = open_sections[-1] if open_sections else None
        last = groups[index + 1][0].line - 1 if index + 1 < len(groups) else line_count
        sections.append(
            Section(heading.title, heading.level, heading.line, last, parent, tuple(own))
        )
        if heading.level:
            open_sections.append(index)
    return tuple(sections)
