"""What mattered in an evening, from its entries' highlights and turning points."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wherewithal.engine.highlights import Highlight
from wherewithal.engine.table_commands.roster import split_number
from wherewithal.text.words import listed, with_full_stop
from wherewithal.ui.shell.page import Logged


class Item(NamedTuple):
    """One line of a recap. Its `lead` is in bold, and a fight has lines of its own `within`."""

    lead: str
    text: str = ""
    within: tuple["Item", ...] = ()


def counted(names: Iterable[str]) -> str:
    """A list in which a name that comes twice reads "Rope ×2"."""
    return listed(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def _people(names: Iterable[str]) -> str:
    """A list in which "Wolf 1" and "Wolf 2" read "Wolf ×2"."""
    people = list(dict.fromkeys(names))
    kinds = [split_number(name)[0] for name in people]
    pairs = zip(people, kinds, strict=True)
    return counted(kind if kinds.count(kind) > 1 else name for name, kind in pairs)


def _fates(happenings: Iterable[Highlight]) -> Iterator[Item]:
    """A line for each person, which those share to whom the same things happened."""
    by_name: dict[str, list[str]] = {}
    for words, _, name in happenings:
        # A person's line stands where the last thing happened to them.
        by_name[name] = [*(each for each in by_name.pop(name, []) if each != words), words]
    alike: dict[str, list[str]] = {}
    for name, fate in by_name.items():
        alike.setdefault(", then ".join(fate), []).append(name)
    for text, names in alike.items():
        yield Item("", with_full_stop(f"{_people(names)}: {text}"))


@dataclass
class _Stretch:
    """A fight, or the time between two."""

    # It is blank outside a fight.
    title: str = ""
    items: list[Item] = field(default_factory=list)
    # These have not been given their lines yet, since more of their kind may follow.
    happenings: list[Highlight] = field(default_factory=list)
    loot: dict[str, list[str]] = field(default_factory=dict)

    def add(self, item: Item) -> None:
        self.settle()
        self._append(item)

    def _append(self, item: Item) -> None:
        # A move that crossed between devices can be logged by both.
        if item not in self.items[-1:]:
            self.items.append(item)

    def settle_happenings(self) -> None:
        for item in _fates(self.happenings):
            self._append(item)
        self.happenings = []

    def settle_loot(self) -> None:
        if self.loot:
            shares = (f"{counted(things)} to {taker}" for taker, things in self.loot.items())
            self._append(Item("Loot:", with_full_stop("; ".join(shares))))
        self.loot = {}

    def settle(self) -> None:
        self.settle_happenings()
        self.settle_loot()


def _in_order(line: Logged) -> list[Highlight]:
    """An entry's highlights and turning points, each with the name of whoever it is about."""
    points = [Highlight(each.label, "", each.name) for each in line.entry.changes if each.next]
    every = [each for each in line.entry.highlights if each.role != "fight"] + points
    if line.entry.campaign is None:
        # An entry from before format 3 does not say whether it mattered, so each is kept.
        every.insert(0, Highlight(line.entry.headline))
    return [each._replace(name=each.name or line.who) for each in every]


def _fight_title(line: Logged) -> str:
    """It is blank unless the entry starts a fight."""
    starts = [each for each in line.entry.highlights if each.role == "fight"]
    if foes := [each.name for each in starts if each.name]:
        return f"A fight with {_people(foes)}"
    return (starts[0].words or "A fight") if starts else ""


class _Teller:
    def __init__(self) -> None:
        self.stretches = [_Stretch()]
        self._scene = ""
        self._passages: set[Highlight] = set()

    def read(self, line: Logged) -> None:
        if title := _fight_title(line):
            self.stretches.append(_Stretch(title))
        for highlight in _in_order(line):
            self._tell(highlight)
        # Outside a fight each entry has its own lines, so that they stay in order.
        if not self.stretches[-1].title:
            self.stretches[-1].settle_happenings()

    def _tell(self, highlight: Highlight) -> None:
        words, role, name = highlight
        now = self.stretches[-1]
        if role == "fight_end":
            self.stretches.append(_Stretch())
        elif role == "scene":
            self._begin_scene(highlight)
        elif role == "loot":
            # An opponent's own gear has no taker.
            if name:
                now.loot.setdefault(name, []).append(words)
        elif name:
            if not now.title:
                now.settle_loot()
            now.happenings.append(highlight)
        else:
            now.add(Item("", with_full_stop(words)))

    def _begin_scene(self, scene: Highlight) -> None:
        """A section gets one line, however many of its passages are shown in a row."""
        if scene in self._passages or (scene.name and scene.name == self._scene):
            return
        self._passages.add(scene)
        self._scene = scene.name
        lead = with_full_stop(scene.name) if scene.name else ""
        # A new scene ends a fight that the GM forgot to end.
        self.stretches.append(_Stretch(items=[Item(lead, f"“{scene.words}”")]))


def story(evening: Iterable[Logged]) -> list[Item]:
    """`evening` is in order, and holds only what the recap's readers may see."""
    teller = _Teller()
    for line in evening:
        teller.read(line)
    items: list[Item] = []
    for stretch in teller.stretches:
        stretch.settle()
        if not stretch.title:
            items += stretch.items
            continue
        fight = Item(with_full_stop(stretch.title), within=tuple(stretch.items))
        # A fight that is started again at once is the same fight.
        if items and items[-1].lead == fight.lead:
            fight = fight._replace(within=items.pop().within + fight.within)
        items.append(fight)
    return items
