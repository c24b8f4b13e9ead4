"""Right-to-left names inside our left-to-right sentences.

Left alone, such a name pulls the numbers beside it into its own order, and an override such as
U+202E reverses the rest of the line. What is stored is never changed, only what is shown.
"""

import re
from unicodedata import bidirectional

_LETTER = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U0001e800-\U0001efff]"
_CONTROL = "[\u202a-\u202e\u2066-\u2069]"
# Words, with what may join the words of one name. A digit or a comma ends it.
_RUN = f"{_LETTER}+(?:[ .'’\u200c\u200d-]+{_LETTER}+)*"
# Matches our own text: an arrow, or a Latin letter that is not part of an HTML entity.
_OURS = "(?<![&A-Za-z])[A-Za-z]|→"
_LEFT_TO_RIGHT = "\u200e"
_DIRECTION_CHANGING = {
    "R",
    "AL",
    "AN",
    "LRE",
    "RLE",
    "LRO",
    "RLO",
    "PDF",
    "LRI",
    "RLI",
    "FSI",
    "PDI",
}
_ASCII = bytes(range(128))


def _is_mixed(text: str) -> bool:
    """Whether text can change direction. This runs on every page, so ASCII is dropped first."""
    rest = text.encode(errors="replace").translate(None, _ASCII).decode()
    return not _DIRECTION_CHANGING.isdisjoint(map(bidirectional, set(rest)))


def _isolated(text: str, around: str) -> str:
    # With none of our words in it, it is the player's own sentence, and keeps its own order.
    pattern = _RUN if re.search(_OURS, text) else rf"(?s){_LETTER}(?:.*\S)?"
    return re.sub(pattern, around.format(r"\g<0>"), text)


def in_text(text: str) -> str:
    """Isolates right-to-left names in plain text, with left-to-right marks."""
    if not _is_mixed(text):
        return text
    return _isolated(re.sub(_CONTROL, "", text), f"{_LEFT_TO_RIGHT}{{}}{_LEFT_TO_RIGHT}")


def in_html(page: str) -> str:
    """Isolates right-to-left names in HTML, with `bdi` elements."""
    return re.sub("(<[^>]*>)([^<]+)", _element, page) if _is_mixed(page) else page


def _element(found: re.Match[str]) -> str:
    tag, text = found.groups()
    if text.isascii() or tag.startswith("<textarea") or 'class="prose"' in tag:
        return found[0]
    if tag.startswith("<option"):
        return tag + in_text(text)
    text = re.sub(_CONTROL, "", text)
    is_alone = tag.startswith("<bdi") or 'dir="auto"' in tag
    if not re.search(_LETTER, text) or (is_alone and not re.search(_OURS, text)):
        return tag + text
    # One outer element keeps a flex box from laying the pieces out separately.
    pieces = _isolated(text, "<bdi>{}</bdi>")
    return f'{tag}<bdi dir="ltr">{pieces}</bdi>'
