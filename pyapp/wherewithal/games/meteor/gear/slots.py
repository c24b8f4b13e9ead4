"""Ten slots in three zones, and where a thing can go."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, get_args

from wherewithal.dice import RefusedError
from wherewithal.games.core import Identified, NothingToDoError, name_key
from wherewithal.games.meteor.labels import FATIGUE, WHERE
from wherewithal.schema import AUTO, InvalidError, Line, Name, at_most, between
from wherewithal.text.problems import missing
from wherewithal.text.words import count, phrase, sentence

Zone = Literal["backpack", "body", "hands"]
DamageDie = Literal[4, 6, 8, 10, 12, 20]
ItemId = Annotated[int, between(0, 10**9)] | Name

# In the order that things are placed when no zone is named.
ZONES: tuple[Zone, ...] = get_args(Zone)
CAPACITY: dict[Zone, int] = {"backpack": 6, "body": 2, "hands": 2}
SLOTS = sum(CAPACITY.values())
# The order for a thing that gives Armor, which is no use in the backpack.
_ARMOR_ZONES: tuple[Zone, ...] = ("body", "hands", "backpack")
MAX_ARMOR = 3
MAX_PETTY = 30
MAX_USES = 999
MAX_MONEY = 9_999_999
Armor = Annotated[int, between(0, MAX_ARMOR)]
Uses = Annotated[int, between(0, MAX_USES)]


@phrase
def only_gear_is_bulky() -> str:
    return "Fatigue and Augmentations fill one slot"


@dataclass(frozen=True)
class Item(Identified):
    """Anything that is carried: gear, a Fatigue or an Augmentation."""

    name: Name = AUTO
    kind: Literal["item", "fatigue", "augmentation"] = "item"
    bulky: bool = False
    chargeable: bool = False
    zone: Zone | None = None
    id: ItemId | None = None
    notes: Line = ""
    damage: DamageDie | None = None
    uses: Uses | None = None
    armor: Armor = 0
    petty: bool = False
    blast: bool = False
    ignores_armor: bool = False
    # Two of its die are rolled, and the higher counts.
    paired: bool = False
    # Notes that came from the GM stay with the GM until they are revealed.
    notes_hidden: bool = False
    price: Annotated[int, between(0, MAX_MONEY)] | None = None
    # The most uses that it has had. It is noted when one is spent, to show the spent ones.
    uses_max: Uses = 0
    # The name of an emblem. If it is blank or unknown, the item's name decides.
    picture: Annotated[str, at_most(60, "characters")] = ""

    field_labels: ClassVar[Mapping[str, str]] = {
        "damage": "Damage die",
        "ignores_armor": "Ignores Armor",
        "paired": "Two dice",
        "uses_max": "Uses when full",
    }
    public = (
        "uid", "name", "kind", "bulky", "chargeable", "zone", "id", "notes", "damage", "uses",
        "armor", "petty", "blast", "ignores_armor", "paired", "notes_hidden", "price", "uses_max",
        "picture",
    )  # fmt: skip
    counters = ("uses",)
    placement = ("id", "zone")
    omitted_by_default = ("uid", "notes_hidden", "price", "uses_max", "picture")

    def hidden_fields(self) -> tuple[str, ...]:
        # The flag is hidden too, or it would tell the player that there is a secret.
        return ("notes", "notes_hidden") if self.notes_hidden else ()

    def validate(self) -> None:
        if self.name is AUTO:
            if self.kind != "fatigue":
                raise InvalidError(missing(), "name")
            self.fill(name=FATIGUE)
        if self.bulky and self.kind != "item":
            raise InvalidError(only_gear_is_bulky(), "bulky")
        if self.petty and self.kind != "item":
            raise InvalidError(only_gear_is_bulky(), "petty")
        if self.petty and (self.bulky or self.armor):
            problem = sentence("petty_is_slight", "a petty item is never bulky, and gives no Armor")
            raise InvalidError(problem, "petty")
        if self.armor and self.kind == "fatigue":
            raise InvalidError(sentence("fatigue_is_no_armor", "a Fatigue gives no Armor"), "armor")
        if not self.notes:
            self.fill(notes_hidden=False)

    @property
    def size(self) -> int:
        if self.petty:
            return 0
        return 2 if self.bulky else 1

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of what its attack rolls. Empty if it is no weapon."""
        if not self.damage:
            return ()
        return (self.damage, self.damage) if self.paired else (self.damage,)

    @property
    def uses_when_full(self) -> int:
        return max(self.uses or 0, self.uses_max)

    @property
    def protects(self) -> bool:
        """Whether it gives its Armor where it is now."""
        return self.armor > 0 and (self.kind == "augmentation" or self.zone in ("hands", "body"))

    @property
    def key(self) -> int | str:
        """The value that names it in a command: its number or, if it has none, its name."""
        return self.name if self.id is None else self.id

    @property
    def reference(self) -> int | str:
        """The value that names it on another device, where its number may differ."""
        return self.uid or self.key

    @property
    def shown_notes(self) -> str:
        """The notes as the players see them."""
        return "" if self.notes_hidden else self.notes

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Where it goes when no zone is named, first choice first."""
        return _ARMOR_ZONES if self.armor else ZONES

    @property
    def can_move(self) -> bool:
        return self.kind != "augmentation"


Items = tuple[Item, ...]


def free(items: Items, zone: Zone) -> int:
    """The number of empty slots in a zone."""
    return CAPACITY[zone] - sum(item.size for item in items if item.zone == zone)


@phrase
def not_carried(wanted: int | str) -> str:
    which = f"called “{wanted}”" if isinstance(wanted, str) else f"with the id {wanted}"
    return f"Nothing {which} is carried."


def find(items: Items, wanted: int | str) -> Item:
    """The item with this `uid` or this number, or else the first with this name."""
    matches = [item for item in items if item.uid == wanted]
    matches += [item for item in items if item.id == wanted]
    matches += [item for item in items if item.name == wanted]
    matches += [item for item in items if name_key(item.name) == name_key(str(wanted))]
    if not matches:
        raise NothingToDoError(not_carried(wanted))
    return matches[0]


def with_hidden_notes(items: Items) -> Items:
    return tuple(replace(item, notes_hidden=True) for item in items)


def default_weapon(items: Items) -> Item | None:
    """The weapon to offer first: a loaded one in the hands, or else one with no drawback."""

    def drawbacks(item: Item) -> tuple[bool, ...]:
        if item.zone == "hands":
            return (item.uses == 0,)
        return (item.uses == 0, item.chargeable, item.blast)

    return min((item for item in items if item.damage), key=drawbacks, default=None)


def weapons_to_hands(items: Items, new: Items) -> Items:
    """Assigns new weapons that name no zone to empty hands, unless the rest would then not fit."""
    room, assigned = free(items, "hands"), []
    for item in new:
        if item.damage and not item.zone and 0 < item.size <= room:
            room -= item.size
            assigned.append(replace(item, zone="hands"))
        else:
            assigned.append(item)
    try:
        for item in assigned:
            items, _ = stow(items, item)
    except RefusedError:
        return new
    return tuple(assigned)


def without(items: Items, gone: Item) -> Items:
    return tuple(item for item in items if item.id != gone.id)


def updated(items: Items, *changed: Item) -> Items:
    """Replaces each item that has the id of a `changed` one, and keeps their order."""
    by_id = {item.id: item for item in changed}
    return tuple(by_id.get(item.id, item) for item in items)


def next_id(items: Items) -> int:
    return max((item.id for item in items if isinstance(item.id, int)), default=0) + 1


@phrase
def too_many_petty(limit: int) -> str:
    return f"Nobody can carry more than {limit} petty items."


def stow(items: Items, new: Item) -> tuple[Items, Item | None]:
    """Appends `new`, in its own zone or the first with room.

    Returns the items, and the item that was moved to make room, if one was.
    """
    if new.id is None:
        new = replace(new, id=next_id(items))
    if new.petty and sum(item.petty for item in items) >= MAX_PETTY:
        raise RefusedError(too_many_petty(MAX_PETTY))
    wanted = (new.zone,) if new.zone else new.zones
    for zone in wanted:
        if free(items, zone) >= new.size:
            return (*items, replace(new, zone=zone)), None
    # A bulky thing may still fit once a small one has moved to another zone's last free slot.
    gaps = [zone for zone in ZONES if free(items, zone)]
    if len(gaps) > 1 and all(free(items, zone) == 1 for zone in gaps):
        candidates = [first_to_move(items, zone) for zone in wanted if zone in gaps]
        movable = [item for item in candidates if item]
        if movable:
            old = min(movable, key=lambda item: item.armor > 0)
            other_gaps = [zone for zone in old.zones if zone in gaps and zone != old.zone]
            moved = replace(old, zone=other_gaps[0])
            return (*updated(items, moved), replace(new, zone=old.zone)), moved
    raise RefusedError(_no_room(items, new))


def first_to_move(items: Items, zone: Zone | None) -> Item | None:
    """The one-slot thing that makes room in a zone: the newest, and Armor as a last resort."""
    small = [item for item in items if item.zone == zone and item.can_move and item.size == 1]
    return min(reversed(small), key=lambda item: item.armor > 0, default=None)


def _needs(name: str, bulky: bool) -> str:
    return f"{name} is bulky and needs 2 slots in one zone" if bulky else f"{name} needs a slot"


@phrase
def no_room_in_zone(name: str, zone: str, free: int, bulky: bool) -> str:
    return f"{_needs(name, bulky)}, with {free} free {WHERE[zone]}."


@phrase
def free_slots_apart(name: str, bulky: bool) -> str:
    return f"{_needs(name, bulky)}, and Augmentations keep the free slots apart."


@phrase
def no_room(name: str, free: int, slots: int, bulky: bool) -> str:
    return f"{_needs(name, bulky)}, with {count(free, 'slot')} of {slots} free."


def _no_room(items: Items, new: Item) -> str:
    if new.zone:
        return no_room_in_zone(new.name, new.zone, free(items, new.zone), bulky=new.bulky)
    spare = sum(free(items, zone) for zone in ZONES)
    if spare >= new.size:
        return free_slots_apart(new.name, bulky=new.bulky)
    return no_room(new.name, spare, SLOTS, bulky=new.bulky)


def with_ids(items: Items, place: str) -> Items:
    """Numbers the items that have no id. `place` is the field that an error names."""
    ids = itertools.count(next_id(items))
    numbered = tuple(replace(item, id=next(ids)) if item.id is None else item for item in items)
    if len({item.id for item in numbered}) < len(numbered):
        raise InvalidError(sentence("same_id", "two items have the same id"), place)
    return numbered


@phrase
def items_do_not_fit(refusal: str) -> str:
    return refusal.removesuffix(".")


@phrase
def zone_overfilled(zone: str, capacity: int) -> str:
    return f"more than {capacity} slots are filled {WHERE[zone]}"


def assign_ids_and_zones(items: Items) -> Items:
    """Give an id and a zone to each item that lacks one, keeping their order."""
    numbered = with_ids(items, "items")
    if sum(item.petty for item in items) > MAX_PETTY:
        raise InvalidError(items_do_not_fit(too_many_petty(MAX_PETTY)), "items")
    placed = tuple(item for item in numbered if item.zone)
    for zone in ZONES:
        if free(placed, zone) < 0:
            raise InvalidError(zone_overfilled(zone, CAPACITY[zone]), "items")
    try:
        for item in numbered:
            if not item.zone:
                placed, _ = stow(placed, item)
    except RefusedError as refusal:
        raise InvalidError(items_do_not_fit(refusal.args[0]), "items") from None
    return updated(numbered, *placed)
