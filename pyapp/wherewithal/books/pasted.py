"""Pasted text, which may come from a wiki's source, a PDF or a terminal as well as Markdown."""

import re

from wherewithal.books import MAX_PASTED
from wherewithal.books.document import Document
from wherewithal.books.markdown import parse
from wherewithal.dice import RefusedError
from wherewithal.text.words import sentence

# Each is a pattern, and the Markdown that replaces it.
_TO_MARKDOWN = (
    (r"\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n"),
    # A word that a PDF broke at a soft hyphen.
    (r"\xad\n", ""),
    (r"(?m)^[ \t]{0,20}(?:[•◦▪‣·●■][ \t]?|[–—] )", "- "),
    # MediaWiki's and DokuWiki's headings, emphasis, links and line breaks.
    (r"(?m)^={2,6} ?([^=\n]+)=*[ \t]*$", r"## \1"),
    (r"'{3,}", "**"),
    (r"''|(?<![:/])//|\\\\(?=\s|$)", ""),
    (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]", r"\1"),
    # Markdown would take the dice of "[claws](d8)" for a link's address.
    (r"\]\((?=\d{0,2}d\d)", "] ("),
    (r"(?i)<h[1-6]>", "\n\n## "),
    (r"(?i)<li>", "\n- "),
    (r"(?i)</?(?:p|ul|ol|div)>|</(?:li|h[1-6])>", "\n"),
)
_DOKUWIKI_HEADING_ROW = re.compile(r"(?m)^\^.*")


def parse_pasted(text: str) -> Document:
    if len(text) > MAX_PASTED:
        told = f"That is {len(text):,} characters, and at most {MAX_PASTED:,} can be read at once."
        raise RefusedError(sentence("too_long", told, length=len(text), limit=MAX_PASTED))
    for pattern, markdown in _TO_MARKDOWN:
        text = re.sub(pattern, markdown, text)
    return parse(_DOKUWIKI_HEADING_ROW.sub(lambda row: row[0].replace("^", "|"), text))
