"""What a Meteor player sees of the table on their own device, and may ask of it."""

from collections.abc import Iterator
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.commands import OMITTED, step_of
from wherewithal.engine.player_view import Fact, Glance, Offer, PlayerView, Seen
from wherewithal.games.meteor.campaign import Campaign
from wherewithal.games.meteor.fights.combat import own_dice
from wherewithal.games.meteor.fights.rolled_attacks import report_attack
from wherewithal.games.meteor.fights.strikes import BARE_HANDS, as_attack
from wherewithal.games.meteor.gear.slots import Item, Items, find
from wherewithal.games.meteor.gear.stash import give, give_money
from wherewithal.games.meteor.labels import FATIGUE, label
from wherewithal.games.meteor.sheet import ABILITIES, MAX_DICE, Sheet
from wherewithal.games.meteor.stat_blocks.commands import things_found
from wherewithal.schema import Json
from wherewithal.text.words import count


def _glance(sheet: Sheet) -> Glance:
    states = {"Critical Damage": sheet.critical, "Panic": sheet.panic, "Deprived": sheet.deprived}
    shown = ("Dead",) if sheet.dead else tuple(name for name, is_in in states.items() if is_in)
    return Glance("HP", sheet.hp_effective, sheet.hp_max, shown)


def _lasting(sheet: Sheet) -> Iterator[str]:
    for ability in ABILITIES:
        if sheet.score(ability) < sheet.maximum(ability):
            yield f"{label(ability)} {sheet.score(ability)} of {sheet.maximum(ability)}"
    if sheet.fatigue:
        yield f"{sheet.fatigue} {FATIGUE}"


def _lasting_shared(shared: Campaign) -> dict[str, list[str]]:
    return {"The stash": things_found(shared.stash, shared.money)}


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
    report = step_of(report_attack, seen.who, attack=OMITTED, damage=OMITTED)
    free = ("attack", "damage", "edge", "roll", "undone")
    yield Offer("", "An attack", report, free, reports_a_roll=True)
    takers = {name: key for key, name in seen.names.items() if key != seen.who}
    for taker, to in {**takers, "the stash": OMITTED}.items():
        group = f"Give to {taker}"
        for item in sheet.items:
            if item.kind == "item":
                step = step_of(give, item.reference, who=seen.who, to=to)
                yield Offer(group, f"{_label(item, sheet.items)} to {taker}", step)
        if sheet.money:
            step = step_of(give_money, amount=OMITTED, who=seen.who, to=to)
            yield Offer(group, f"Money to {taker}", step, ("amount",))
    group = "Take from the stash"
    for item in seen.shared.stash:
        step = step_of(give, item.reference, to=seen.who)
        yield Offer(group, f"{_label(item, seen.shared.stash)} from the stash", step)
    if seen.shared.money:
        step = step_of(give_money, amount=OMITTED, to=seen.who)
        yield Offer(group, "Money from the stash", step, ("amount",))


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
    report = step_of(report_attack, seen.who, attack, result["damage"], edge or OMITTED)
    return Offer("", f"Attack for {result['damage']}", report)


PLAYER_VIEW = PlayerView(
    describe=_describe,
    offers=_offers,
    after_roll=_after_roll,
    glance=_glance,
    lasting=_lasting,
    lasting_shared=_lasting_shared,
    calls={f"{each.title()} Save": {"do": "save", "ability": each} for each in ABILITIES},
)
