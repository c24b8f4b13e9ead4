"""The widget builder. Its preview is a real widget, and what is played there is what is copied."""

from htpy import Node

from wherewithal.app.app import App, AppPage
from wherewithal.app.previews import with_preview
from wherewithal.app.registry import Tap, action
from wherewithal.app.session import Session
from wherewithal.app.widget import Widget
from wherewithal.app.widget_options import mechanics
from wherewithal.dice import RefusedError
from wherewithal.dice.notation import NotationError, parse
from wherewithal.games import TITLES
from wherewithal.reading import read_json
from wherewithal.schema import Json, dump
from wherewithal.table.character import sample
from wherewithal.table.formats import compact
from wherewithal.table.history import History
from wherewithal.table.links import share_code
from wherewithal.views import builder, forms, frame
from wherewithal.views.snippets import Snippet, embed_link, snippets

_START = {
    "kind": f"{next(iter(TITLES))}/sheet",
    "title": "",
    "theme": "auto",
    "odds": True,
    "asks": False,
    "platform": "html",
    "preview": True,
}


class BuilderPage(AppPage):
    may_be_kept = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.is_recording = False
        self._kind = self._title = ""
        self._base: dict[str, str] = {}
        self._widget: Widget | None = None

    @property
    def picks(self) -> Json:
        return {**_START, **self.app.picks}

    def _kinds(self) -> dict[str, str]:
        kinds = {f"{game}/sheet": f"{title}: the sheet" for game, title in TITLES.items()}
        kinds |= {f"{g}/{part}": f"{TITLES[g]}: {part.title()}" for part, g in mechanics().items()}
        saved = [each for each in self.app.shelf.summaries() if not each.deleted]
        shared = {f"{each.id}/character": f"Character: {each.name}" for each in saved}
        return {**kinds, "/dice": "Dice tray", **shared}

    def _options_of(self, kind: str) -> dict[str, str]:
        source, name = kind.split("/")
        if name == "character":
            return {"share": share_code(self.subject(source))}
        return {"game": source, "widget": name} if source else {"widget": name}

    @property
    def widget(self) -> Widget:
        picks = self.picks
        if not self._widget or self._kind != picks["kind"]:
            try:
                self._base = self._options_of(picks["kind"])
            except RefusedError as refusal:
                # The character is gone, or is too large for a link.
                self.app.complain(refusal)
                self.app.picks["kind"] = self._kind or _START["kind"]
                return self.widget
            self._kind, self.is_recording = picks["kind"], False
            self._widget = Widget(self.app.host, self._base)
            self._title = self._widget.options.title
        self._widget.settings["odds"] = picks["odds"]
        self._widget.settings["physical_dice"] = picks["asks"]
        title = picks["title"].strip() or self._title
        self._widget.options = self._widget.options._replace(title=title)
        return self._widget

    def guest(self, who: str | None) -> Session | None:
        return self.widget if who == builder.WIDGET else None

    def options(self) -> dict[str, str]:
        widget, picks = self.widget, self.picks
        options = {key: value for key, value in self._base.items() if value != "sheet"}
        if "game" in options:
            options |= self._values(widget)
        elif not widget.game:
            thrown = widget.held.expression.text if widget.held else ""
            options["dice"] = _notation(widget.picks.get("text", "")) or thrown
        options["name"] = picks["title"].strip()
        options["odds"] = "" if picks["odds"] else "off"
        options["theme"] = "" if picks["theme"] == "auto" else picks["theme"]
        options = {key: value for key, value in options.items() if value}
        has_odds = not widget.uses_icepool or self.app.host.has("icepool")
        return with_preview(self.app.host, options) if picks["preview"] and has_odds else options

    def _values(self, widget: Widget) -> dict[str, str]:
        record, game = widget.page.subject(), widget.game
        played = record.history.undo if self.is_recording else []
        if not played:
            changed = record.value != sample(game)
            return (
                {"sheet": compact(dump(record.value.sheets[game], brief=True))} if changed else {}
            )
        steps, notes = [], self.picks.get("notes", {})
        for step in played:
            roll = step.roll or {}
            extras = {"dice": roll["faces"], "note": notes.get(str(step.at), "").strip()}
            steps.append({**roll["step"], **{key: value for key, value in extras.items() if value}})
            steps += [roll["then"]] if "then" in roll else []
        start = read_json(played[0].value)["sheets"][game]
        return {"script": compact({"game": game, "sheet": start, "steps": steps})}

    def snippets(self, options: dict[str, str]) -> list[Snippet]:
        title = f"Live {TITLES.get(self.widget.game, 'dice')}" + " rules" * bool(self.widget.game)
        return snippets(self.picks["platform"], self.app.host.address, options, title)

    def _setup(self) -> Node:
        if not self.widget.game:
            return forms.hint("Type or roll the dice that readers should start with.")
        if "share" in self._base:
            return forms.hint("Readers get the character as it is saved now, and can play a copy.")
        undo = self.widget.page.subject().history.undo
        steps = [(step.at, step.headline) for step in undo] if self.is_recording else None
        return builder.setting_up(steps, self.picks)

    def draw(self) -> Node:
        app, options = self.app, self.options()
        link = embed_link(app.host.address, options)
        content = builder.content(
            self._kinds(),
            self.picks,
            self._setup(),
            self.widget.render(),
            self.snippets(options),
            link,
        )
        top = frame.top_bar("Widgets for wikis")
        return frame.page("builder", None, top, app.notices(), content, app.toast(), context={})


def _notation(typed: str) -> str:
    try:
        return parse(typed).text
    except NotationError:
        return ""


def _builder(app: App) -> BuilderPage:
    assert isinstance(app.page, BuilderPage)
    return app.page


@action
def record(app: App, tap: Tap) -> None:
    page = _builder(app)
    page.widget.page.subject().history = History()
    page.is_recording = tap.args["on"]


@action
def choose_dice(app: App, _tap: Tap) -> None:
    app.picks["asks"] = not _builder(app).picks["asks"]


@action
def copy_snippet(app: App, tap: Tap) -> None:
    page = _builder(app)
    app.host.copy(page.snippets(page.options())[tap.args["index"]].text)
    app.say("Copied.")
