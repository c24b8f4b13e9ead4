"""What an author pastes into each kind of wiki."""

import json
from collections.abc import Mapping
from typing import Literal, NamedTuple
from urllib.parse import quote

PLATFORMS = {
    "html": "Plain HTML",
    "iframe": "iframe",
    "dokuwiki": "DokuWiki",
    "mediawiki": "MediaWiki",
    "jekyll": "Jekyll",
    "starlight": "Starlight",
}
# These escapes keep a value inside single quotes and away from Liquid, and leave JSON readable.
_ATTRIBUTE = {ord(each): f"&#{ord(each)};" for each in "&'<>%\n\r"}
# These characters are markup in HTML, Markdown, Liquid or wikitext.
_MARKUP = "&<>*_`[]{}|'~"


class Snippet(NamedTuple):
    where: str
    text: str
    what: Literal["set-up", "snippet", "dice", "table"] = "snippet"


def _quoted(value: str) -> str:
    text = value.translate(_ATTRIBUTE)
    return f"'{text}'" if '"' in text else f'"{text}"'


def _element(options: Mapping[str, str]) -> str:
    attributes = " ".join(f"{key}={_quoted(value)}" for key, value in options.items())
    return f"<wherewithal-widget {attributes}></wherewithal-widget>"


def _folder(address: str) -> str:
    """The app's address may end in index.html."""
    return address[: address.rfind("/") + 1]


def embed_link(site: str, options: Mapping[str, str]) -> str:
    fragment = "&".join(f"{key}={quote(value, safe='')}" for key, value in options.items())
    # Even inside a link, MediaWiki turns tildes into a signature and obeys words such as __TOC__.
    fragment = fragment.replace("~", "%7E").replace("__", "_%5F")
    return f"{_folder(site)}embed.html#{fragment}"


def snippets(platform: str, site: str, options: Mapping[str, str], title: str) -> list[Snippet]:
    """Returns the snippet for a page, after any that is set up once for the whole wiki."""
    site = _folder(site)
    page, link = "In the page", embed_link(site, options)
    script, element = f"<script defer src={_quoted(site + 'embed.js')}></script>", _element(options)
    upgrading = json.dumps(f"{site}embed.js?links")
    alone = "In the page, as a paragraph of its own"
    frame = (
        f'<iframe src={_quoted(link).replace("&#37;", "%")} title="{title}" loading="lazy"'
        ' style="width:100%;height:640px;border:0"></iframe>'
    )
    source = json.dumps(f"{site}embed.js")
    head = f"head: [{{ tag: 'script', attrs: {{ src: {source}, defer: true }} }}],"
    tag = f'Object.assign(document.createElement("script"), {{ src: {upgrading} }})'
    loader = f"document.head.append({tag});"
    return {
        "html": [Snippet(page, f"{script}\n{element}")],
        "iframe": [Snippet(page, frame)],
        "dokuwiki": [
            Snippet("Once, in conf/userscript.js", loader, "set-up"),
            Snippet(alone, f"[[{link}|{title}]]"),
        ],
        "mediawiki": [
            Snippet(
                "Once, in MediaWiki:Common.js and MediaWiki:Mobile.js",
                f"mw.loader.load({upgrading});",
                "set-up",
            ),
            Snippet(alone, f"[{link} {title}]"),
        ],
        "jekyll": [
            Snippet(page, f"{{% raw %}}\n<div>\n{script}\n{element}\n</div>\n{{% endraw %}}")
        ],
        "starlight": [
            Snippet("Once, in Starlight's settings in astro.config.mjs", head, "set-up"),
            Snippet(page, f'<div class="not-content">\n{element}\n</div>'),
        ],
    }[platform]


def prose_snippets(platform: str, site: str, dice: str) -> list[Snippet]:
    """Dice in a sentence, and a table to roll on. Both need the script, which an iframe lacks."""
    if platform == "iframe":
        return []

    def marked(text: str) -> str:
        if platform == "dokuwiki":
            link = embed_link(site, {"roll": text})
            return f"[[{link}|{text.replace(']', ')').replace('[', '(')}]]"
        safe = "".join(f"&#{ord(each)};" if each in _MARKUP else each for each in text)
        return f'<span class="wherewithal-roll">{safe}</span>'

    die = marked("d6")
    markdown = f"| {die} | Result |\n| --- | --- |\n| 1–3 | Quiet |\n| 4–6 | Trouble |"
    table = {
        "html": f"<table>\n<tr><th>{die}<th>Result\n"
        "<tr><td>1–3<td>Quiet\n<tr><td>4–6<td>Trouble\n</table>",
        "dokuwiki": f"^ {die} ^ Result ^\n| 1–3 | Quiet |\n| 4–6 | Trouble |",
        "mediawiki": f'{{| class="wikitable"\n! {die} !! Result\n'
        "|-\n| 1–3 || Quiet\n|-\n| 4–6 || Trouble\n|}",
    }.get(platform, markdown)
    return [
        Snippet("Dice in a sentence", marked(dice), "dice"),
        Snippet("A table to roll on", table, "table"),
    ]
