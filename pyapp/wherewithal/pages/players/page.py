"""The players' screen. It shows a `Scene` and a public roll, and changes nothing."""

from collections.abc import Iterator, Sequence

import htpy as h
from htpy import Node

from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.clock import Clock
from wherewithal.pages.campaign import addresses, log
from wherewithal.pages.players.scene import Figure, Scene, latest_roll, public_scene
from wherewithal.ui.kit.controls import bar, out_of, pips
from wherewithal.ui.kit.emblems import Badge, badge_of, emblem
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.panels import flag
from wherewithal.ui.kit.players import Gauge, players_ui
from wherewithal.ui.shell import frame
from wherewithal.ui.shell.app import App, AppPage
from wherewithal.ui.shell.page import Logged
from wherewithal.ui.shell.sidebar import results

# With more people than this, the text is smaller so that they all fit.
_FEW_PEOPLE = 8


def _person(name: str, badge: Badge, body: Node, *, is_acting: bool, is_fallen: bool) -> Node:
    look = ["person", is_acting and "acting", is_fallen and "fallen"]
    return h.li(class_=look, data_colour=badge.colour)[
        h.header[emblem(badge), h.h3(dir="auto")[name], is_acting and h.span(".to-act")["To act"]],
        body,
    ]


def _gauge(gauge: Gauge) -> Node:
    return h.div(class_=["level", 3 * gauge.now <= gauge.top and "low"])[
        h.small[gauge.name], " ", out_of(gauge.now, gauge.top), bar(gauge.now, gauge.top)
    ]


def _member(seat: str, member: Character, *, is_acting: bool) -> Node:
    sheets = {game: member.sheets[game] for game in member.games}
    gauges = [_gauge(each) for g, sheet in sheets.items() for each in players_ui(g).gauges(sheet)]
    flags = [flag(each) for g, sheet in sheets.items() for each in players_ui(g).states(sheet)]
    conditions = [h.li(dir="auto")[each] for each in member.conditions]
    body: Node = [
        h.div(".levels")[gauges],
        bool(flags) and h.p(".states")[flags],
        bool(conditions) and h.ul(".marks", aria_label="Conditions")[conditions],
    ]
    is_fallen = any(table_ui(game).is_fallen(sheet) for game, sheet in sheets.items())
    badge = badge_of(seat, member)
    return _person(member.title, badge, body, is_acting=is_acting, is_fallen=is_fallen)


def _figure(figure: Figure, *, is_acting: bool) -> Node:
    looks = h.p(".looks", data_looks=figure.looks)[figure.is_ally and "Ally · ", figure.looks]
    return _person(
        figure.name, figure.badge, looks, is_acting=is_acting, is_fallen=figure.is_fallen
    )


def _side(key: str, title: str, people: list[Node]) -> Node:
    if not people:
        return None
    return h.section(class_=key, data_key=key)[h.h2[title], h.ul(".people")[people]]


def _sides(scene: Scene) -> Node:
    party = [_member(s, each, is_acting=s in scene.acting) for s, each in scene.members.items()]
    opponents: list[Node] = []
    for seat, figure in scene.figures.items():
        side = party if figure.is_ally else opponents
        side.append(_figure(figure, is_acting=seat in scene.acting))
    return [_side("party", "The party", party), _side("facing", "Facing them", opponents)]


def _clocks(clocks: Sequence[Clock]) -> Node:
    if not clocks:
        return None
    return h.ul(".shown-clocks", aria_label="Clocks", data_key="clocks")[
        [h.li[h.bdi[each.label], pips(each.filled, each.size, "Filled")] for each in clocks]
    ]


def _draw(scene: Scene, roll: Logged | None, way_back: str) -> Node:
    games = {game for member in scene.members.values() for game in member.games}
    top = h.header(".top", data_key="top")[
        h.a(".button.round", href=way_back, aria_label="The GM's table")[icon("back")],
        h.div(".title")[h.h1(tabindex=-1, dir="auto")[scene.title or "Players' screen"]],
    ]
    is_crowded = len(scene.members) + len(scene.figures) > _FEW_PEOPLE
    content = h.div(class_=["stage", is_crowded and "crowded"], data_key="stage")[
        h.div(".cast")[
            h.div(".turns", role="status")[[h.p(dir="auto")[each] for each in scene.turns]],
            bool(scene.passage) and h.blockquote(".prose.read-out", dir="auto")[scene.passage],
            _sides(scene),
        ],
        h.div(".news")[
            h.section(aria_label="Latest roll")[results.result(roll, can_copy=False)],
            _clocks(scene.clocks),
        ],
    ]
    skin = next(iter(games)) if len(games) == 1 else None
    return frame.page("players", skin, top, None, content)


class PlayersPage(AppPage):
    """It has no records, so Undo and other moves cannot reach the campaign from here."""

    may_be_cached = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        named = app.route["players"]
        self._id = addresses.named_by(named) if named else addresses.last_used(app.repo)

    def _campaign(self) -> Campaign | None:
        record = self.app.repo.get(self._id)
        if record and not record.deleted and isinstance(record.value, Campaign):
            return record.value
        return None

    def log(self, words: Sequence[str] = (), reach: int | None = None) -> Iterator[Logged]:
        """Only the roll on show, since a screen reader announces the newest line."""
        campaign = self._campaign()
        lines = log.lines(self.app.repo, self._id, campaign, words, reach) if campaign else ()
        if roll := latest_roll(lines):
            yield roll

    def draw(self) -> Node:
        if not self._campaign():
            why = h.p["The players' screen follows a campaign that is in this same browser."]
            return self.app.message("That campaign cannot be shown here", why)
        scene = public_scene(self.app.dispatcher.table(self._id))
        return _draw(scene, self.last_result(), f"#{addresses.fragment_of(self._id)}")
