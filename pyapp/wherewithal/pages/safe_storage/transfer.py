"""Everything on this device as one text, and taking such a text in. The text is a backup."""

from wherewithal.dice import RefusedError
from wherewithal.pages.backups import files, imports
from wherewithal.store.long_work import Work
from wherewithal.store.transfer import backups
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell.app import App


def everything(app: App) -> Work[str]:
    records = yield from files.undeleted(app, app.repo.ids())
    written = yield from backups.writing(app.repo, records, packed=True)
    if not written.is_complete:
        raise RefusedError("Old log entries cannot be read just now. Reload and try again.")
    return written.text


def is_backup(text: str) -> bool:
    return '"wherewithal"' in text[:100]


def arrive(app: App, text: str) -> None:
    """Imports the text and stays on this page. It asks only if something here would change."""
    data = text.encode(errors="replace")
    imports.read_file(app, "What you brought", len(data), data, then=app.fragment)


@action
def pasted(app: App, text: str) -> None:
    if is_backup(text):
        arrive(app, text)
    elif "#" in text:
        app.run(open_link(text))
    else:
        raise RefusedError("Nothing from Wherewithal is on the clipboard. Copy it in Safari first.")
