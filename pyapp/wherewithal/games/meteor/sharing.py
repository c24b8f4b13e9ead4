"""What a Meteor player sees of the table on their own device, and may ask of it."""

from collections.abc import Iterator

from wherewithal.engine.sharing import Fact, Glance, Offer, Seen, Sharing
from wherewithal.games.meteor.campaign import Campaign
from wherewithal.games.meteor.gear.slots import Item, Items
from wherewithal.games.meteor.sheet import ABILITIES, Sheet
from wherewithal.words import count


def _glance(sheet: Sheet) -> Glance:
    states = {"Critical Damage": sheet.critical, "Panic": sheet.panic, "Deprived": sheet.deprived}
    shown = ("Dead",) if sheet.dead else tuple(name for name, is_in in states.items() if is_in)
    return Glance("HP", sheet.hp_effective, sheet.hp_max, shown)


def _describe(seen: Seen) -> dict[str, Fact]:
    shared: Campaign = seen.shared
    return {
        "Round": str(shared.round or ""),
        "Stash money": f"{shared.money:,}" if shared.money else "",
        "Stash": [item.name for item in shared.stash],
    }


def _label(item: Item, among: Items) -> str:
    """Namesakes are told apart by their uses."""
    has_namesake = sum(each.name == item.name for each in among) > 1
    if has_namesake and item.uses is not None:
        return f"{item.name} ({count(item.uses, 'use')})"
    return item.name


def _offers(seen: Seen) -> Iterator[Offer]:
    """A player gives only what is theirs, and takes only from the stash."""
    sheet: Sheet = seen.sheet
    takers = {name: {"to": key} for key, name in seen.names.items() if key != seen.who}
    for taker, to in {**takers, "the stash": {}}.items():
        group, mine = f"Give to {taker}", {"who": seen.who, **to}
        for item in sheet.items:
            if item.kind == "item":
                step = {"do": "give", "item": item.reference, **mine}
                yield Offer(group, f"{_label(item, sheet.items)} to {taker}", step)
        if sheet.money:
            yield Offer(group, f"Money to {taker}", {"do": "give_money", **mine}, ("amount",))
    group = "Take from the stash"
    for item in seen.shared.stash:
        step = {"do": "give", "item": item.reference, "to": seen.who}
        yield Offer(group, f"{_label(item, seen.shared.stash)} from the stash", step)
    if seen.shared.money:
        yield Offer(
            group, "Money from the stash", {"do": "give_money", "to": seen.who}, ("amount",)
        )


SHARING = Sharing(
    public=("round", "stash", "money"),
    describe=_describe,
    offers=_offers,
    glance=_glance,
    calls={f"{each.title()} Save": {"do": "save", "ability": each} for each in ABILITIES},
    placing=("id", "zone"),
    currencies=("money",),
)
