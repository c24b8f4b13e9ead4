"""Imports a backup or a link that arrives as text, from the clipboard or from a frame."""

from wherewithal.dice import RefusedError
from wherewithal.pages.backups import imports
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell.app import App


def is_backup(text: str) -> bool:
    return '"wherewithal"' in text[:100]


def import_text(app: App, text: str) -> None:
    """Imports the text and stays on this page. It asks only if something here would change."""
    data = text.encode(errors="replace")
    imports.read_file(app, "What you brought", len(data), data, then=app.fragment)


@action
def pasted(app: App, text: str) -> None:
    if is_backup(text):
        import_text(app, text)
    elif "#" in text:
        app.run(open_link(text))
    else:
        raise RefusedError("Nothing from Wherewithal is on the clipboard. Copy it in Safari first.")
