"""A dialog with text to copy by hand, for when the clipboard is not allowed."""

from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


@dialog
def copy_by_hand(_screen: Screen, form: Form, text: str) -> Dialog:
    box = form.paragraph("Text", "text", text, limit=len(text), rows=6, readonly=True)
    return Dialog("Copy this", [hint("This page may not use the clipboard."), box])
