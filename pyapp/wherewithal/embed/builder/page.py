"""The widget builder. Its preview is a real widget, and what is played there is what is copied."""

from dataclasses import dataclass, field, replace

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.books import PARSER
from wherewithal.dice import RefusedError
from wherewithal.dice.notation import NotationError, parse
from wherewithal.embed.builder.previews import with_preview
from wherewithal.embed.builder.recording import Recording
from wherewithal.embed.builder.setup import SavedSetup, Setup, StoredValue
from wherewithal.embed.builder.snippets import (
    PLATFORMS,
    Snippet,
    embed_link,
    prose_snippets,
    snippets,
)
from wherewithal.embed.widget.options import MAX_EXAMPLE_STEPS, MAX_TEXT, mechanics, read_options
from wherewithal.embed.widget.widget import Widget
from wherewithal.engine.catalogue import TITLES
from wherewithal.schema import Checked, InvalidError
from wherewithal.store.transfer.links import share_code
from wherewithal.text.json_text import compact
from wherewithal.ui.kit.controls import button, hint, row, switch
from wherewithal.ui.kit.fields import grid, text_area
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.mechanics import mechanics_of
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage
from wherewithal.ui.shell.session import Session

_THEMES = {"auto": "Automatic", "page": "As the page", "light": "Light", "dark": "Dark"}
_DEFAULT_KIND = f"{next(iter(TITLES))}/sheet"
_ABOUT_PROSE = (
    "Dice and tables need embed.js on their page. To have them all checked for slips, gaps and "
    "overlaps, add #wherewithal-check to that page's address."
)
Options = dict[str, str]


@dataclass(frozen=True)
class Choices(Checked):
    kind: str = _DEFAULT_KIND
    # The title of the widget in `kind`, and those of the others by their kind.
    title: str = ""
    titles: dict[str, str] = field(default_factory=dict)
    theme: str = "auto"
    odds: bool = True
    is_compact: bool = False
    text: str = ""
    platform: str = "html"
    preview: bool = False


def _problem(text: str) -> Node:
    return text and h.p(".problem", role="status")[text]


class BuilderPage(AppPage):
    may_be_cached = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.asks_for_faces = False
        self.snippets: list[Snippet] = []
        self.options: Options = {}
        self.discarded: SavedSetup | None = None
        self._stored = StoredValue(app, "choices")
        self._choices = self._stored.read(Choices)
        self._kind = _DEFAULT_KIND
        # Every kind that was opened stays in memory, in case storage refuses it.
        self._setups = {_DEFAULT_KIND: Setup(app, _DEFAULT_KIND, self._base(_DEFAULT_KIND))}

    @property
    def setup(self) -> Setup:
        return self._setups[self._kind]

    @property
    def widget(self) -> Widget:
        return self.setup.widget

    def guest(self) -> Session:
        return self.widget

    def _kinds(self) -> dict[str, str]:
        kinds = {f"{game}/sheet": f"{title}: the sheet" for game, title in TITLES.items()}
        for name, game in mechanics().items():
            kinds[f"{game}/{name}"] = f"{TITLES[game]}: {mechanics_of(game)[name].title}"
        saved = [each for each in self.app.repo.summaries() if not (each.deleted or each.is_draft)]
        shared = {f"{each.id}/character": f"Character: {each.name}" for each in saved}
        return {**kinds, "/dice": "Dice tray", **shared}

    def _base(self, kind: str) -> Options:
        source, name = kind.split("/")
        if name == "character" and (record := self.app.repo.get(source)):
            return {"share": share_code(record)}
        return {"game": source, "widget": name} if source else {"widget": name}

    def _use(self, kind: str, base: Options) -> None:
        if kind not in self._setups or self._setups[kind].base != base:
            self._setups[kind] = Setup(self.app, kind, base)
        self._kind = kind

    def _kind_field(self, form: Form) -> Node:
        state = self.app.dialogs.form_state("choosing")
        wanted = state.typed.get("kind")
        kind = form.select("Widget", "kind", self._kinds(), self._choices.kind)
        try:
            if wanted and wanted.raw != kind.raw:
                raise RefusedError("That character is no longer on this device.")
            if kind.value != self._kind:
                self._use(kind.value, self._base(kind.value))
        except (RefusedError, ValueError) as refusal:
            # The character is gone, or is too large for a link.
            self.app.complain(refusal)
            state.typed.pop("kind", None)
            self._choices = replace(self._choices, kind=self._kind)
            return self._kind_field(state.new_form())
        return kind

    def _pick_panel(self) -> tuple[Node, Options]:
        kind = self._kind_field(self.app.dialogs.page_form("choosing"))
        form, was = self.app.dialogs.form_state("choosing").form, self._choices
        titles = {**was.titles, was.kind: was.title}
        # A stat block's title is also the name of the opponent that it adds to a campaign.
        label = "Name" if self.widget.options.text else "Title"
        with form.scope(self._kind):
            title = form.text(label, "title", titles.pop(self._kind, ""), required=False).live()
        theme = form.select("Theme", "theme", _THEMES, was.theme)
        odds = form.check("Show odds", "odds", was.odds)
        small = form.check("Compact", "compact", was.is_compact)
        self._choices = replace(
            was,
            kind=self._kind,
            title=title.value,
            titles={kind: text for kind, text in titles.items() if text},
            theme=theme.value,
            odds=odds.value,
            is_compact=small.value,
        )
        can_shrink = not self.widget.game or bool(self.widget.options.mechanic)
        chosen = {
            "name": title.value.strip(),
            "size": "compact" if small.value and can_shrink else "",
            "odds": "" if odds.value else "off",
            "theme": "" if theme.value == "auto" else theme.value,
        }
        sample_page = row(
            h.a(".button", href=f"wiki/{next(iter(TITLES))}.html")["See a sample wiki page"]
        )
        body = form.around([kind, grid(title, theme), grid(odds, can_shrink and small)])
        return panel("choosing", "1. Pick a widget", body, sample_page), chosen

    def _set_up_controls(self) -> tuple[Node, Options]:
        if not self.widget.game:
            return self._dice()
        if self.widget.options.text:
            return self._text()
        if self.widget.options.share:
            return hint(
                "Readers get the character as saved now, without notes, and play a copy."
            ), {}
        setup = self.setup
        if setup.recording:
            body, values = self._example(setup.recording)
        else:
            about = "Play the widget, or use its pencils, until it shows what readers start with."
            body = [hint(about), row(button("Record an example from here", record(on=True)))]
            values = setup.options_for(setup.saved.values)
        return [
            body,
            row(switch("Choose the dice myself", self.asks_for_faces, choose_dice())),
        ], values

    def _dice(self) -> tuple[Node, Options]:
        about, typed = (
            hint("Type or roll the dice that readers should start with."),
            self.setup.dice,
        )
        try:
            return about, {"dice": typed and parse(typed).typed}
        except NotationError:
            return [about, _problem("The tray cannot roll that, so the snippet leaves it out.")], {}

    def _text(self) -> tuple[Node, Options]:
        mechanic, form = self.widget.options.mechanic, self.app.dialogs.page_form("reading")
        assert mechanic
        assert mechanic.reader
        label, example, _ = mechanic.reader
        text = form.paragraph(label, "line", self._choices.text or example, limit=MAX_TEXT).live()
        self._choices, problem = replace(self._choices, text=text.value), ""
        try:
            self._use(self._kind, self._base(self._kind) | {"text": text.value.strip()})
        except InvalidError as error:
            problem = (
                f"{error.problem.removesuffix('.')}. The snippet has the last text that fitted."
            )
        return [form.around(text), _problem(problem)], {}

    def _example(self, recording: Recording) -> tuple[Node, Options]:
        form, fields = self.app.dialogs.page_form("captions"), []
        for number, (key, receipt) in enumerate(recording.moves_by_note_key.items(), 1):
            label, note = (
                f"Note for step {number}: {receipt.headline}",
                recording.notes.get(key, ""),
            )
            fields.append(
                form.text(label, f"notes.{key}", note, required=False, limit=1_000).live()
            )
            recording.notes[key] = fields[-1].value
        steps, problem = recording.steps, ""
        if len(steps) > MAX_EXAMPLE_STEPS:
            problem = (
                f"An example holds at most {MAX_EXAMPLE_STEPS} steps, "
                f"so the snippet leaves out the last {len(steps) - MAX_EXAMPLE_STEPS}."
            )
        script = {"game": self.widget.game, **recording.start, "steps": steps[:MAX_EXAMPLE_STEPS]}
        values = {"script": compact(script)} if steps else self.setup.options_for(recording.start)
        try:
            read_options(self.setup.base | values)
        except InvalidError as error:
            problem = f"An example cannot hold one of these steps, so undo it. {error}."
            values = self.setup.options_for(recording.start)
        return [
            hint("Recording. Each command that you play becomes a step, and undo removes one."),
            _problem(problem),
            form.around(fields),
            row(button("Discard the recording", record(on=False))),
        ], values

    def _copy_panel(self, options: Options) -> Node:
        host, form, was = self.app.host, self.app.dialogs.page_form("copying"), self._choices
        platform = form.choice("For", "platform", PLATFORMS, was.platform)
        preview = form.check(
            "Include a preview, so that it shows before it is touched", "preview", was.preview
        )
        self._choices = replace(was, platform=platform.value, preview=preview.value)
        has_odds = not self.widget.uses_icepool or host.has("icepool")
        self.options = with_preview(host, options) if preview.value and has_odds else options
        title = f"Live {TITLES[self.widget.game]} rules" if self.widget.game else "Live dice"
        self.snippets = snippets(platform.value, host.address, self.options, title)
        cost = hint("With your own values, a preview adds a few thousand characters.")
        link = embed_link(host.address, self.options)
        if not self.widget.game:
            dice = options.get("dice", "2d6+1")
            self.snippets += prose_snippets(platform.value, host.address, dice)
        return panel(
            "copying",
            "3. Copy it",
            form.around([platform, preview, cost]),
            [_box(each, index) for index, each in enumerate(self.snippets)],
            self.snippets[-1].what == "table" and hint(_ABOUT_PROSE),
            row(
                h.a(".button", href=link, target="_blank", rel="noopener")[
                    "See it as a reader will"
                ]
            ),
        )

    def _needs_parser(self) -> bool:
        """Whether the widget that is picked, or was last time, is made from text."""
        typed = self.app.dialogs.form_state("choosing").typed.get("kind")
        game, _, name = str(typed.raw if typed else self._choices.kind).partition("/")
        mechanic = mechanics_of(game).get(name) if game in TITLES else None
        return bool(mechanic and mechanic.reader)

    def draw(self) -> Node:
        # Asking starts the download, so the parser is usually here before it is needed.
        if not self.app.has(PARSER) and self._needs_parser():
            return self.app.message("Widget builder", h.p(role="status")["Loading this widget…"])
        choosing, chosen = self._pick_panel()
        steps, values = self._set_up_controls()
        setup, widget = self.setup, self.widget
        widget.settings.odds, widget.settings.physical_dice = (
            not chosen["odds"],
            self.asks_for_faces,
        )
        widget.options = widget.options._replace(
            title=chosen["name"] or setup.title, is_compact=bool(chosen["size"])
        )
        # The widget's HTML is already escaped.
        live = h.div(
            ".widget", data_guest=True, data_theme=chosen["theme"] or "auto", data_key="widget"
        )[Markup(widget.render())]
        base = {key: value for key, value in setup.base.items() if value != "sheet"}
        picks = {"picks": compact(setup.saved.picks)} if setup.saved.picks else {}
        copying = self._copy_panel({k: v for k, v in (base | values | picks | chosen).items() if v})
        is_setup_stored = setup.store()
        is_stored = self._stored.write(self._choices) and is_setup_stored
        warning = "This device will not store your work here, so copy it before you leave."
        problems = [_problem(setup.restore_problem), _problem("" if is_stored else warning)]
        content = h.div(".builder", data_key="builder")[
            choosing, panel("setting-up", "2. Set it up", steps, problems), live, copying
        ]
        top = frame.top_bar("Widgets for wikis")
        return frame.page(
            "builder", None, top, notices.warnings(self.app), content, self.app.toast()
        )


def _box(snippet: Snippet, index: int) -> Node:
    is_main = snippet.what == "snippet"
    return [
        text_area(snippet.where, snippet.text, {"rows": 3, "readonly": True}),
        row(button(f"Copy the {snippet.what}", copy_snippet(index), "primary" if is_main else "")),
    ]


def _builder(app: App) -> BuilderPage:
    assert isinstance(app.page, BuilderPage)
    return app.page


@action
def record(app: App, *, on: bool) -> None:
    page = _builder(app)
    if on:
        page.setup.record()
    else:
        page.discarded = page.setup.saved
        page.setup.discard()
        app.say("The recording is discarded.", ("Bring it back", bring_back()))


@action
def bring_back(app: App) -> None:
    page = _builder(app)
    if page.discarded:
        page.setup.restore(page.discarded)


@action
def choose_dice(app: App) -> None:
    _builder(app).asks_for_faces = not _builder(app).asks_for_faces


@action
def copy_snippet(app: App, index: int) -> None:
    app.host.copy(_builder(app).snippets[index].text)
    app.say("Copied.")
