"""What a Meteor player sees of the table on their own device, and may ask of it."""

from collections.abc import Iterator
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.sharing import Fact, Glance, Offer, Seen, Sharing
from wherewithal.games.meteor.campaign import Campaign
from wherewithal.games.meteor.fights.combat import own_dice
from wherewithal.games.meteor.fights.strikes import BARE_HANDS, as_attack
from wherewithal.games.meteor.gear.slots import Item, Items, find
from wherewithal.games.meteor.sheet import ABILITIES, MAX_DICE, Sheet
from wherewithal.schema import Json, dump
from wherewithal.text.words import count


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
    report = {"do": "report_attack", "who": seen.who}
    yield Offer("", "An attack", report, ("attack", "damage", "edge"))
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


def _after_roll(seen: Seen, step: Json, result: Json) -> Offer | None:
    """An attack goes to the table by itself, where the GM picks its target."""
    if step["do"] != "attack":
        return None
    sheet: Sheet = seen.sheet
    try:
        weapon = None if step.get("item") is None else find(sheet.items, step["item"])
    except RefusedError:
        return None
    edge = step.get("edge")
    dice = (*own_dice(weapon, edge), *step.get("joined_by", ()))[:MAX_DICE]
    attack = replace(as_attack(weapon) if weapon else BARE_HANDS, dice=dice)
    report = {"do": "report_attack", "who": seen.who, "attack": dump(attack, brief=True)}
    report["damage"] = result["damage"]
    if edge:
        report["edge"] = edge
    return Offer("", f"Attack for {result['damage']}", report, is_automatic=True)


SHARING = Sharing(
    describe=_describe,
    offers=_offers,
    after_roll=_after_roll,
    glance=_glance,
    calls={f"{each.title()} Save": {"do": "save", "ability": each} for each in ABILITIES},
)
