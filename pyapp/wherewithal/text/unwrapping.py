"""Find our link in whatever mail, chat or a browser has made of it.

Every layer of escaping is undone first. A code then ends where its zlib stream does, so whatever
was put between its letters can be dropped, and whatever follows it left off.
"""

import re
import zlib
from binascii import a2b_base64
from collections.abc import Iterator

MAX_CHARACTERS = 500_000
# These limits keep the time linear in the text's length. No real link comes near them.
_MAX_ROUNDS = 16
_MAX_CODES = 20
_MAX_UNPACKED_BYTES = 4_000_000

_KEY = "[a-z][a-z_-]{0,30}"
_WORD = "[A-Za-z0-9_-]"
_PAIRS = rf"(?:&{_KEY}={_WORD}*)*"
_DASHES = {"\u2010": "-", "\u2011": "-", "\u2212": "-", "\u2013": "--", "\u2014": "--"}


class TooLongError(ValueError):
    """The text has more than `MAX_CHARACTERS`."""


def fragment_in(text: str) -> str:
    """The fragment of the link in `text`, with no `#`. Empty if there is none.

    `text` may be prose around a link, a link, a fragment, or only a share code. A code that was
    cut short comes back cut short, for its reader to refuse.
    """
    if len(text) > MAX_CHARACTERS:
        raise TooLongError(f"it is too long: the limit is {MAX_CHARACTERS:,} characters")
    if re.fullmatch(rf"(?:{_KEY}(?:=(?!3D){_WORD}*)?{_PAIRS})?", text):
        return text  # As the app itself writes them, which is nearly always.
    text = _with_hash(_unescaped(text))
    codes = list(_codes(text))
    whole = [fragment for fragment, is_whole in codes if is_whole]
    fragment = whole[0] if whole else codes[0][0] if codes else _route(text)
    # Markdown's italics close with an underscore, which would be read as part of an id.
    return fragment.rstrip("_") if "_http" in text else fragment


def share_codes_in(text: str) -> list[str]:
    """Every whole share code in `text`, such as a stretch of a chat, once each and in order."""
    if len(text) > MAX_CHARACTERS:
        return []
    whole = [fragment for fragment, is_whole in _codes(_unescaped(text)) if is_whole]
    shares = [each.removeprefix("share=") for each in whole if each.startswith("share=")]
    return list(dict.fromkeys(shares))


def _unescaped(text: str) -> str:
    """Without escapes, tags or invisible characters, and with one space for each gap."""
    if "=3D" in text and re.search(r"=\r?\n|=3D[0-9]+\.", text):  # Quoted-printable.
        text = re.sub(r"=\r?\n", "", text).replace("=3D", "=")
    text = _out_of_redirect(_tidied(text))
    for _ in range(_MAX_ROUNDS):
        before = text
        text = re.sub(r"%(?:25)+(?=[0-9A-Fa-f]{2})", "%", text)
        text = re.sub(r"(?:%[0-9A-Fa-f]{2})+", _percent_decoded, text)
        text = re.sub(r"&(?:amp;)+", "&", text)
        text = _tidied(re.sub(r"&#?\w{1,32};", _entity_decoded, text))
        if text == before:
            break
    return text


def _tidied(text: str) -> str:
    text = re.sub(r"\\u(00[0-9A-Fa-f]{2})", lambda found: chr(int(found[1], 16)), text)
    text = re.sub(r"(?i)\\|</?(?:wbr|span|b|i|em|u)(?: [^<>]{0,200})?/?>", "", text)
    # A gap is white space with any marks of a quoted reply, or a tag that ends a line.
    text = re.sub(r"(?i)(?:[\s>]|</?(?:br|p|div) ?/?>)+", " ", text)
    text = re.sub(r"[^ -~]", _visible, text)
    return re.sub(r"% ?([0-9A-Fa-f]) ?(?=[0-9A-Fa-f])", r"%\1", text)


def _visible(found: re.Match[str]) -> str:
    return _DASHES.get(found[0], found[0] if found[0].isprintable() else "")


def _percent_decoded(found: re.Match[str]) -> str:
    return bytes.fromhex(found[0].replace("%", "")).decode(errors="ignore")


def _entity_decoded(found: re.Match[str]) -> str:
    from html import unescape  # Its table of names is large, and few links need it.

    return unescape(found[0])


def _out_of_redirect(text: str) -> str:
    """Separates a link inside a redirect's query from the redirect's own later parameters."""
    hash_sign = re.search(r"%((?:25){0,16})23", text)
    if not hash_sign or "?" not in text[: hash_sign.start()]:
        return text
    # Our own ampersands are encoded as often as our `#` is, and the wrappers' less often.
    depth = len(hash_sign[1]) // 2
    theirs = "&(?!#)" + (f"|%(?:25){{0,{depth - 1}}}26" if depth else "")
    return text[: hash_sign.end()] + re.sub(theirs, ",", text[hash_sign.end() :], count=1)


def _with_hash(text: str) -> str:
    """Adds `#` or `#share=` to a fragment or a code that came without its address."""
    if "#" in text or "share=" in text:
        return f"#{text}" if re.match(rf"{_KEY}=", text) else text
    if code := re.match(r"\W*(?=[0-9]{1,6}\.(?![0-9 ]))", text) or re.search(
        rf"(?<![\w./])(?=[0-9]{{1,6}}\.{_WORD}{{16}})", text
    ):
        return f"#share={text[code.end() :]}"
    bare = re.match(rf"\W*(?={_KEY}(?:=|\W*$))", text)
    return f"#{text[bare.end() :]}" if bare else text


def _codes(text: str) -> Iterator[tuple[str, bool]]:
    """The fragment of each link that carries a code, and whether that code is whole."""
    start = rf"(?:# ?({_KEY})|{' ?'.join('share')}) ?= ?([0-9]{{1,6}}) ?\."
    parts = re.split(start, text, maxsplit=_MAX_CODES)
    for key, version, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        letters = "".join(re.findall(f"{_WORD}+", rest))
        length = _length_of_code(letters)
        # The code runs to its last letter or, if its stream never ends, to the first gap.
        span = rf"(?:[^A-Za-z0-9_-]*+{_WORD}){{0,{length}}}+" if length else f"{_WORD}*"
        found = re.match(span, rest)
        assert found  # It may be empty.
        code = letters[:length] if length else found[0]
        pairs = _leading(_PAIRS, rest[found.end() :])
        yield f"{key or 'share'}={version}.{code}{pairs}", bool(length)


def _length_of_code(letters: str) -> int:
    """How many of `letters` hold a zlib stream and its closing byte, or 0 if it never ends."""
    usable = letters[:-1] if len(letters) % 4 == 1 else letters
    data = a2b_base64(usable.replace("-", "+").replace("_", "/") + "==")
    stream = zlib.decompressobj()
    try:
        stream.decompress(data, _MAX_UNPACKED_BYTES)
    except zlib.error:
        return 0
    size = len(data) - len(stream.unused_data) + 1
    return (size * 4 + 2) // 3 if stream.eof else 0


def _route(text: str) -> str:
    # A `#` inside an address comes before one that starts a word, such as a chat's channel.
    hash_sign = re.search(r"(?<=[\w/])# ?(?=[a-z])", text) or re.search(r"# ?(?=[a-z])", text)
    return _leading(rf"{_KEY}(?:={_WORD}*)?{_PAIRS}", text[hash_sign.end() :]) if hash_sign else ""


def _leading(pattern: str, text: str) -> str:
    """What `pattern` matches at the start of `text`, across wrapped lines."""
    joined, *pieces = text.split(" ", 8)
    for piece in pieces:
        # Nothing says where a route ends, so a gap is bridged only if the fragment clearly goes on.
        if not (joined.endswith(("=", "&", "-")) or re.match(rf"{_WORD}*+(?:=|&[a-z])", piece)):
            break
        joined += piece
    found = re.match(pattern, joined)
    return found[0] if found else ""
