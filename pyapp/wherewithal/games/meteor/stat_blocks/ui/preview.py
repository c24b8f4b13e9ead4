"""What the paste dialogs share: the field for the text, and remarks about what was read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.books import MAX_PASTED
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form

if TYPE_CHECKING:
    from wherewithal.books.findings import Remark

_LONGEST_QUOTE = 120


def pasted(form: Form, label: str, example: str) -> Field[str]:
    about: dict[str, str | bool] = {
        "placeholder": example,
        "autofocus": True,
        "spellcheck": "false",
        "dir": "auto",
    }
    return form.paragraph(label, "text", "", limit=MAX_PASTED, rows=4, **about).live()


def problem(text: object) -> Node:
    return h.p(".problem", role="status")[str(text)]


def loading() -> Node:
    return h.p(".hint", role="status")["Getting ready to read this…"]


def remarks(found: Sequence["Remark"]) -> Node:
    """Each beside the text that it is about. Remarks about the same text share one quotation."""
    shown: list[Node] = []
    for source in dict.fromkeys(remark.source for remark in found):
        own = [remark for remark in found if remark.source == source]
        text = " ".join(remark.text for remark in own)
        quote = source if len(source) <= _LONGEST_QUOTE else f"{source[:_LONGEST_QUOTE]}…"
        is_problem = any(remark.is_problem for remark in own)
        shown.append(
            h.p(class_=["remark", {"wrong": is_problem}])[
                None if f"“{source}”" in text else h.q(dir="auto")[quote], " ", text
            ]
        )
    return shown
