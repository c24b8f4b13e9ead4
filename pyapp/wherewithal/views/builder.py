"""The page on which an author sets a widget up and copies its snippet."""

from collections.abc import Mapping, Sequence

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, row, switch, ui
from wherewithal.views.panels import panel
from wherewithal.views.snippets import PLATFORMS, Snippet

WIDGET = "widget"


def _choosing(kinds: Mapping[str, str], picks: Json) -> Node:
    body = forms.form(
        forms.select("Widget", "kind", kinds, picks["kind"]),
        forms.fields(
            forms.text("Title", "title", picks["title"], required=False),
            forms.select(
                "Theme",
                "theme",
                {"auto": "Automatic", "light": "Light", "dark": "Dark"},
                picks["theme"],
            ),
        ),
        forms.check("Show odds", "odds", picks["odds"]),
        live=True,
    )
    sample = row(h.a(".button", href="wiki/meteor.html")["See a sample wiki page"])
    return panel("choosing", "1. Pick a widget", body, sample, helps=False)


def _recording(steps: Sequence[tuple[int, str]] | None, notes: Mapping[str, str]) -> Node:
    if steps is None:
        about = (
            "Play the widget, or use its pencils, until it shows what readers should start with."
        )
        return [
            forms.hint(about),
            row(button("Record an example from here", ui("record", on=True))),
        ]
    captions = [
        forms.text(
            f"Note for step {number}: {headline}",
            f"notes.{at}",
            notes.get(str(at), ""),
            required=False,
            limit=1_000,
        )
        for number, (at, headline) in enumerate(steps, 1)
    ]
    return [
        forms.hint("Recording. Each command that you play becomes a step, and undo removes one."),
        forms.form(captions, live=True),
        row(button("Discard the recording", ui("record", on=False))),
    ]


def setting_up(steps: Sequence[tuple[int, str]] | None, picks: Json) -> Node:
    dice = switch("Choose the dice myself", picks["asks"], ui("choose_dice"))
    return [_recording(steps, picks.get("notes", {})), row(dice)]


def _copying(snippets: Sequence[Snippet], picks: Json, link: str) -> Node:
    choices = forms.form(
        forms.choice("For", "platform", PLATFORMS, picks["platform"]),
        forms.check(
            "Include a preview, so that it shows before it is touched", "preview", picks["preview"]
        ),
        live=True,
    )
    boxes = [
        [
            forms.paragraph(each.where, "snippet", each.text, limit=10**6, readonly=True),
            row(
                button(
                    "Copy the snippet" if last else "Copy the set-up",
                    ui("copy_snippet", index=index),
                    "primary" * last,
                )
            ),
        ]
        for index, each in enumerate(snippets)
        for last in [index == len(snippets) - 1]
    ]
    reader = h.a(".button", href=link, target="_blank", rel="noopener")["See it as a reader will"]
    return panel("copying", "3. Copy it", choices, boxes, row(reader), helps=False)


def content(
    kinds: Mapping[str, str],
    picks: Json,
    setup: Node,
    widget: str,
    snippets: Sequence[Snippet],
    link: str,
) -> Node:
    # Our own rendering, so it is already escaped.
    live = h.div(".widget", data_who=WIDGET, data_theme=picks["theme"], data_key="widget")[
        Markup(widget)
    ]
    return h.div(".builder", data_key="builder")[
        _choosing(kinds, picks),
        panel("setting-up", "2. Set it up", setup, helps=False),
        live,
        _copying(snippets, picks, link),
    ]
