"""Text to copy by hand, where the page may not use the clipboard."""

from wherewithal.kit.controls import hint
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog
from wherewithal.kit.screen import Screen
from wherewithal.kit.taps import dialog


@dialog
def copy_by_hand(_screen: Screen, form: Form, text: str) -> Dialog:
    box = form.paragraph("Text", "text", text, limit=len(text), rows=6, readonly=True)
    return Dialog("Copy this", [hint("This page may not use the clipboard."), box])
