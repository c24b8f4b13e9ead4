"""Links come out of mail and chat as they went in."""

import html
import json
import quopri
import zlib
from base64 import urlsafe_b64encode
from random import Random
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paths import TESTS
from wherewithal.text.unwrapping import MAX_CHARACTERS, TooLongError, fragment_in

SITE = "https://example.org/games/table/"
SAMPLES = TESTS / "samples" / "format-1"
LINKS = [line for path in SAMPLES.rglob("links.txt") for line in path.read_text("utf-8").split()]
SHARES = sorted(link.partition("#")[2] for link in LINKS)
SHARE = next(each for each in SHARES if "_" in each and "--" in each)
ROUTES = [
    "demo=meteor",
    "demo=meat-space",
    "character=5b0c87c2bf&from=table",
    "character=2425ebb7ab&sheet=meat-space&from=table",
    "table",
]


def encoded(text, times=1):
    for _ in range(times):
        text = quote(text, safe="")
    return text


def safe_link(link):
    return f"https://safelinks.example/?url={encoded(link)}&data=05%7C02%7Cab&sdata=x%3D&reserved=0"


def broken(link, between, width=45):
    return between.join(link[start : start + width] for start in range(0, len(link), width))


def in_fragment(change):
    return lambda link: f"{SITE}#{change(link.partition('#')[2])}"


ANY_LINK = {
    "untouched": str,
    "only the fragment": lambda link: link.partition("#")[2],
    "the fragment and its mark": lambda link: link.removeprefix(SITE),
    "the fragment and a full stop": lambda link: link.partition("#")[2] + ".",
    "index.html and a query": lambda link: link.replace("#", "index.html?v=1.2#"),
    "white space around": " \t{}\r\n".format,
    "a full stop": "{}.".format,
    "brackets and a cry": "(see {})!".format,
    "an ellipsis": "{}…".format,
    "Chinese punctuation": "请看{}。谢谢".format,
    "curly quotes": "“{}”".format,
    "angle brackets": "Here she is: <{}>, have fun".format,
    "prose after": "{} see you Friday".format,
    "a signature": "{}\n\nBye\n-- \nSent from a phone".format,
    "a channel before": "From #general, 100% sure? {}".format,
    "a numbered list": "1. Open {}\n2. Roll".format,
    "a Markdown link": "[Ada]({}).".format,
    "Markdown with the link as its text": "[{0}]({0})".format,
    "bold": "**{}**".format,
    "italics": "_{}_".format,
    "code": "`{}`".format,
    "a spoiler": "||{}||".format,
    "Slack": "<{}|Ada>".format,
    "BBCode": "[url={}]Ada[/url]".format,
    "Markdown escapes": lambda link: "".join("\\" * (c in "_-#.&") + c for c in link),
    "an anchor": lambda link: f'<a href="{html.escape(link)}">Ada</a>',
    "entities thrice": lambda link: link.replace("&", "&amp;amp;amp;").replace("=", "&amp;#61;"),
    "every character an entity": lambda link: "".join(f"&#x{ord(c):x};" for c in link),
    "JSON": lambda link: json.dumps(link).replace("/", "\\/").replace("=", "\\u003d"),
    "an encoded equals sign": lambda link: link.replace("=", "%3D"),
    "an encoded mark": lambda link: link.replace("#", "%23"),
    "encoded punctuation": in_fragment(lambda f: f.replace("_", "%5F").replace("-", "%2d")),
    "encoded whole": encoded,
    "encoded forty times": lambda link: encoded(link, 40),
    "every byte encoded twice": in_fragment(
        lambda f: "".join(f"%{ord(c):02X}" for c in "".join(f"%{ord(c):02X}" for c in f))
    ),
    "Safe Links": safe_link,
    "Safe Links thrice": lambda link: safe_link(safe_link(safe_link(link))),
    "Safe Links in HTML": lambda link: f'<a href="{html.escape(safe_link(link))}">here</a>',
    "a search engine's redirect": lambda link: f"https://a.example/url?q={quote(link, ':/')}&sa=D",
    "zero-width spaces": lambda link: broken(link, "\u200b", 7),
    "soft hyphens": lambda link: broken(link, "\u00ad", 7),
    "encoded zero-width spaces": lambda link: broken(link, "%E2%80%8B", 7),
    "soft hyphens as entities": lambda link: broken(link, "&shy;", 7),
    "direction marks": "\ufeff\u202a{}\u202c\u200e".format,
    "places to break": lambda link: broken(link, "<wbr>", 10),
    "non-breaking hyphens": lambda link: link.replace("-", "\u2011"),
    "a line that ends at the equals sign": lambda link: link.replace("=", "=\n> "),
    "a line that ends before the mark": lambda link: link.replace("#", "\n#"),
}
# A code has a checksum, so these can be undone anywhere in it.
CODES_ONLY = {
    "only the code": lambda link: link.partition("=")[2],
    "only the code, in prose": lambda link: f"The code is {link.partition('=')[2]} OK?",
    "only the code, wrapped": lambda link: broken(link.partition("=")[2], "\n"),
    "wrapped": lambda link: broken(link, "\r\n"),
    "wrapped, with prose after": lambda link: broken(link, "\n") + "\nsee you",
    "a quoted reply": lambda link: "> Here:\n> " + broken(link, "\n> ") + "\n\nThanks",
    "a reply to a reply": lambda link: broken(link, "\r\n> > "),
    "quoted with bars": lambda link: broken(link, "\n| "),
    "a reply pasted into one line": lambda link: broken(link, " > "),
    "a reply in HTML": lambda link: broken(link, "<br>&gt;&nbsp;"),
    "encoded spaces": lambda link: broken(link, "%20"),
    "encoded line ends": lambda link: broken(link, "%0D%0A"),
    "an encoded reply": lambda link: broken(link, "%0A%3E%20"),
    "spaces as plus signs": lambda link: "https://a.example/?u=" + quote_plus(broken(link, " ")),
    "quoted-printable": lambda link: quopri.encodestring(link.encode()).decode(),
    "dashes made long": lambda link: link.replace("--", "—"),
    "a word run on": "{}see".format,
    "shown short, then whole": lambda link: f"[{link[:70]}…]({link})",
    "a star for the mark": lambda link: f"https://a.example/__{link.replace('#', '*')}__;Iw!!",
}


@pytest.mark.parametrize("way", ANY_LINK)
def test_any_link_survives(way):
    fragments = [*ROUTES, *SHARES, f"{SHARE}&from=table"]
    assert [fragment_in(ANY_LINK[way](f"{SITE}#{each}")) for each in fragments] == fragments


@pytest.mark.parametrize("way", CODES_ONLY)
def test_a_share_link_survives(way):
    assert [fragment_in(CODES_ONLY[way](f"{SITE}#{each}")) for each in SHARES] == SHARES


@pytest.mark.parametrize("wrapper", [str, safe_link])
def test_a_share_link_may_be_wrapped_at_any_width(wrapper):
    link = wrapper(f"{SITE}#{SHARE}")
    assert {fragment_in(broken(link, "\n> ", width)) for width in range(1, 100)} == {SHARE}


@pytest.mark.parametrize("after", ["", ".", " see you on Friday", "\nBye"])
def test_a_code_that_was_cut_short_stays_so(after):
    # The last two letters are padding.
    for end in range(len("share=1."), len(SHARE) - 2):
        assert fragment_in(f"{SITE}#{SHARE[:end]}{after}") == SHARE[:end]


def test_a_code_of_any_length_ends_in_the_right_place():
    for size in range(12):
        packed = zlib.compress(Random(size).randbytes(size)) + b"\0"
        fragment = f"hand=2.{urlsafe_b64encode(packed).decode().rstrip('=')}"
        assert fragment_in(f"{SITE}#{broken(fragment, ' ', 9)} and more") == fragment


@pytest.mark.parametrize(
    ("text", "fragment"),
    [
        ("", ""),
        (SITE, ""),
        (f"{SITE}#", ""),
        ("http://127.0.0.1:8000/", ""),
        ("see you on Friday", ""),
        ("example.org/table", ""),
        ("share=", "share="),
        ("#share=1", "share=1"),
        ("share=elsewhere", "share=elsewhere"),
        ("2.AAAA", "share=2.AAAA"),
        ("#character=an_id_", "character=an_id_"),
        ("#character=3Dab", "character=3Dab"),
        ("#demo=meat-\nspace", "demo=meat-space"),
        ("#charac\nter=5b0c\n87c2bf&from=table", "character=5b0c87c2bf&from=table"),
    ],
)
def test_nothing_is_made_up(text, fragment):
    assert fragment_in(text) == fragment


def test_text_past_the_limit_is_refused():
    with pytest.raises(TooLongError, match="the limit is 500,000 characters"):
        fragment_in("a" * (MAX_CHARACTERS + 1))


# A pattern that looked back over any of these would take hours.
@pytest.mark.parametrize(
    "unit", ["%", "%25", "25", "&", "amp;", "&a=", "#", "#a", "<b ", "> ", "\\", "1.", "-", "é"]
)
def test_a_link_is_found_beside_any_run_up_to_the_limit(unit):
    link = f" {SITE}#{SHARE} , "
    run = unit * ((MAX_CHARACTERS - len(link)) // len(unit))
    assert fragment_in(link + run) == SHARE
    assert fragment_in(run + link) == SHARE


@given(st.lists(st.sampled_from([*"#%&=.;\\<> \n_-?1aé", "share", "25", "3D", "amp"])).map("".join))
def test_any_text_gives_a_fragment_that_needs_no_more_cleaning(text):
    fragment = fragment_in(text)
    assert fragment_in(f"{SITE}#{fragment}") == fragment
