"""A sheet's address carries a copy of the character, in case the browser erases its storage."""

from wherewithal.dice import RefusedError
from wherewithal.pages.sheet.page import CharacterPage
from wherewithal.schema import InvalidError
from wherewithal.store.transfer import imported_records, links
from wherewithal.ui.kit.taps import harmless_action
from wherewithal.ui.shell.app import App


@harmless_action
def look_at(app: App, code: str) -> None:
    app.go(f"share={code}")


def code_to_carry(app: App) -> str:
    """The share code for the page's address. It is empty if the address should stay as it is."""
    if not isinstance(app.page, CharacterPage) or app.host.abilities.is_framed:
        return ""
    records = app.page.records()
    if not records or not app.is_kept(records[0]) or records[0].deleted:
        return ""
    try:
        return links.share_code(records[0])
    except RefusedError:
        return ""


def offer_carried_copy(app: App) -> bool:
    """Tells the player if the address that they opened has play that this device lacks.

    It never changes what is stored. Returns whether there was anything to tell.
    """
    code, app.carried_code = app.carried_code, ""
    if not code:
        return False
    try:
        imported = links.read_link(code)
    except InvalidError:
        return False
    kinds = {"ahead": "a newer copy", "diverged": "a different copy", "new": "someone else's copy"}
    if kind := kinds.get(imported_records.standing(app.repo, imported)):
        app.say(f"This address holds {kind} of {imported.value.title}.", ("Look", look_at(code)))
    return bool(kind)
