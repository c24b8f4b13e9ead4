"""The whole app: which page an address means, and what surrounds that page."""

from importlib import import_module

from htpy import Node

from wherewithal.app import playing
from wherewithal.app.host import Host
from wherewithal.app.registry import Tap, action
from wherewithal.app.session import Page, Session
from wherewithal.schema import Json
from wherewithal.table.shelf import Shelf
from wherewithal.views import frame, front, results
from wherewithal.views.controls import button, ui
from wherewithal.views.memo import html

# A fragment's first key, and the module and class of its page.
_PAGES = {
    "": ("front_page", "FrontPage"),
    "character": ("character_page", "CharacterPage"),
    "demo": ("character_page", "SamplePage"),
    "share": ("sharing", "SharedPage"),
    "table": ("table_page", "TablePage"),
    "make": ("making_page", "MakingPage"),
    "builder": ("builder_page", "BuilderPage"),
}
_DENIED = "This browser does not let the app store anything. Play goes on, until you close it."
_FULL = "This device's storage is full. Play goes on, and the last save is intact."
_NEWER = "A newer version saved this, and it is left as it was. Update to carry on from there."


class App(Session):
    def __init__(self, host: Host, shelf: Shelf | None = None) -> None:
        super().__init__(host, shelf or Shelf(host.storage))
        self.fragment = ""
        self.route: dict[str, str] = {}
        # True while drawing a picture to keep, which must hold nothing that passes.
        self.is_still = False

    def go(self, fragment: str) -> None:
        self.fragment, self.picks, self.notice = fragment, {}, None
        self.close()
        self.route = dict(part.partition("=")[::2] for part in fragment.split("&"))
        module, name = _PAGES.get(next(iter(self.route)), _PAGES[""])
        self.page = getattr(import_module(f"{__package__}.{module}"), name)(self)

    def render(self) -> str:
        shown = self.draw_dialog()
        try:
            return html([self.page.draw(), shown])
        except Exception as error:
            self.apologise(error)
            backup = button("Download a backup", ui("back_up"))
            return html(self.message("This page could not be drawn", backup))

    def picture(self, fragment: str) -> Json | None:
        """A page as it will look when next opened, to show while Python starts."""
        if self.shelf.unsaved or not self.page.may_be_kept:
            return None
        still = App(self.host, self.shelf)
        still.go(fragment)
        still.is_still, still.picks = True, self.picks if fragment == self.fragment else {}
        return {"html": still.render(), "picks": still.picks}

    def notices(self, *, advise: bool = False) -> Node:
        unsaved = (_NEWER if self.shelf.is_outdated else _FULL) if self.shelf.unsaved else ""
        warnings = frame.warnings(
            not_saving=unsaved if self.shelf.storage.is_available else _DENIED,
            update_waits=self.host.abilities.update_waits and not self.is_still,
        )
        advise = advise and self.host.abilities.is_ios_tab and not self.settings["told_to_install"]
        return [warnings, front.install_advice() if advise else None]

    def damage(self) -> Node:
        """Records that could not be opened. Storage is searched only once one has been met."""
        return front.troubles(self.shelf.troubles()) if self.shelf.found_damage else None

    def awake(self) -> bool | None:
        return bool(self.settings["awake"]) if self.host.abilities.can_stay_awake else None

    def toast(self) -> Node:
        """The notice, on a page that has no result to show it in."""
        return (
            results.docked(results.notice(self.notice)) if self.notice and not self.dialog else None
        )

    def message(self, title: str, *body: Node) -> Node:
        content = frame.message_page(title, *body)
        top = frame.top_bar("Wherewithal")
        return frame.page("message", None, top, self.notices(), content, self.toast(), context={})

    def rail(self, follow_up: Node = None, *, apart: bool = False, status: Node = None) -> Node:
        if self.notice and not self.dialog:
            latest = results.notice(self.notice)
        else:
            latest = results.result(self.page.last_result(), follow_up, apart=apart)
        switches = results.switches(
            physical_dice=self.settings["physical_dice"], odds=self.settings["odds"]
        )
        return [results.docked(latest, status), switches, results.log(self.page.lines())]

    def steps(self) -> tuple[bool, bool]:
        return playing.steps(self)


class AppPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app


@action
def go(app: App, tap: Tap) -> None:
    app.go(tap.args["fragment"])


@action
def update(app: App, _tap: Tap) -> None:
    app.host.update()
