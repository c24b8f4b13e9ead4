"""What each Kodranni command does to a character who is played on another device.

A roll is sent as the Exertion that it cost and the Practice that it earned. It is never rolled
again, because the pool on the player's phone may be another size.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.engine.effects import (
    Declaration,
    Effect,
    EffectRules,
    effect,
    itself,
    nothing,
    same_command,
    sheet_effects,
    through_members,
    typed_values,
)
from wherewithal.engine.outcome import Call
from wherewithal.games import kodranni
from wherewithal.games.core import (
    Amount,
    Commands,
    Event,
    Identified,
    NoResult,
    NothingToDoError,
    Outcome,
    SignedAmount,
    bookkeeping,
    command,
)
from wherewithal.games.kodranni import making, party
from wherewithal.games.kodranni.community.echoes import trait_gained
from wherewithal.games.kodranni.creation import steps
from wherewithal.games.kodranni.creation.draft import Draft
from wherewithal.games.kodranni.lists import among, spelled
from wherewithal.games.kodranni.myths import Myth
from wherewithal.games.kodranni.recovery.between_scenes import TENDING
from wherewithal.games.kodranni.recovery.leap import leapt, skill_worn
from wherewithal.games.kodranni.recovery.rest import SUPPLIES, Supply, supply_adjusted
from wherewithal.games.kodranni.rolls.practice import add_practice, can_practise
from wherewithal.games.kodranni.rolls.roll import Rolled
from wherewithal.games.kodranni.rolls.sent import sent_roll
from wherewithal.games.kodranni.sheet import Sheet, Skill
from wherewithal.schema import Json, Name, dump, fields_of
from wherewithal.text.words import sentence

Changed = Outcome[Sheet, NoResult]
MemberEffects = Iterator[tuple[str, Effect]]

# Commands that exist only as effects


@command
def gain_practice(sheet: Sheet, skill: Name, points: Amount, *, quick: bool = False) -> Changed:
    """`quick` is a Myth's quick study."""
    if not can_practise(sheet, skill):
        raise NothingToDoError(sentence("skill_mastered", f"{skill} is mastered.", skill=skill))
    events: list[Event] = []
    earned = [("roll", points)] if points else []
    after = add_practice(sheet, skill, earned, events, quick=quick)
    text = f"{points} Practice in {skill}"
    return Outcome(after, sentence("practice_gained", text, skill=skill, points=points), events)


@command
def wear_skill(sheet: Sheet, skill: Name) -> Changed:
    """A time leap takes one rating from the Skill, and its Practice."""
    name, was = sheet.skill(skill)
    if not was.rating:
        raise NothingToDoError(sentence("skill_unrated", f"{name} is already at 0.", skill=name))
    worn = replace(was, rating=was.rating - 1, practice=0)
    events = [Event(skill_worn(name, was.rating, was.practice))]
    return Outcome(replace(sheet, skills={**sheet.skills, name: worn}), leapt([name]), events)


def _skill_or_blank(sheet: Sheet, name: str) -> Skill:
    known = among(sheet.skills, name)
    return sheet.skills[known] if known else Skill()


@bookkeeping
def edit_skill(
    sheet: Sheet, name: Name, values: Annotated[Mapping[str, Any], fields_of(Skill)]
) -> Changed:
    """Unlike `set_skill`, it leaves alone the values that it does not name."""
    if values.get("foundation"):
        old = _skill_or_blank(sheet, name)
    else:
        name, old = sheet.skill(name)
    new = replace(old, **values)
    return kodranni.set_skill(
        sheet, name, rating=new.rating, practice=new.practice, foundation=new.foundation
    )


@command
def gain_trait(sheet: Sheet, trait: Name) -> Changed:
    if among(sheet.traits, trait):
        raise NothingToDoError(sentence("has_trait", f"They already have {trait}.", trait=trait))
    headline = trait_gained(trait).removesuffix(".")
    return Outcome(replace(sheet, traits=(*sheet.traits, trait)), headline)


@command
def use_supply(sheet: Sheet, supply: Supply, days: Amount) -> Changed:
    """Unlike `adjust_supply`, it does not start to count a supply."""
    if getattr(sheet, f"{supply}_days") is None:
        return Outcome(sheet, supply_adjusted(supply, 0))
    return kodranni.adjust_supply(sheet, supply, -days)


@bookkeeping
def record_roll(
    draft: Draft, values: Annotated[Mapping[str, Any], fields_of(Draft)]
) -> steps.Drafted:
    """The face of a Birth Omen or a Guiding Hand that was rolled at the table."""
    return steps.within_budget(draft, sentence("roll_recorded", "Rolled at the table"), **values)


@bookkeeping
def earn_words(draft: Draft, amount: SignedAmount) -> steps.Drafted:
    earned = len(draft.words) + draft.words_left + amount
    if earned < 0:
        raise NothingToDoError(sentence("no_word_earned", "There is no Word to take back."))
    return making.count_words(draft, earned)


# A sheet's commands


def _roll_effects(
    sheet: Sheet, result: Rolled, given: Mapping[str, Any], myth: Myth | None = None
) -> Iterator[Effect]:
    """`given` has the arguments of a `roll`."""
    skill = given.get("skill")
    quick = bool(skill and myth and myth.quickens(skill) and can_practise(sheet, skill))
    # Practice comes first, since a roll still counts when its Exertion kills.
    if skill and (result["practice"] or quick):
        yield effect(gain_practice, sheet.skill(skill)[0], result["practice"], quick=quick)
    spent = given.get("exertion", 0)
    if myth and myth.forced_exertion:
        spent += 1
    if spent:
        yield effect(kodranni.drain, spent)


def _roll(call: Call) -> Iterator[Effect]:
    return _roll_effects(call.before, call.outcome.result, call.arguments)


def _rest(call: Call) -> list[Effect]:
    """The whole award is sent, even if the GM's copy of the pool was too full to take it all."""
    award = call.arguments["award"]
    if award is None:
        award = call.outcome.result["suggested"]
    return [effect(kodranni.restore, award)] if award else []


def _time_leap(call: Call) -> list[Effect]:
    return [effect(wear_skill, name) for name in call.outcome.result["lost"]]


def _set_skill(call: Call) -> list[Effect]:
    """Only changed values are sent, so a new rating does not reset Practice earned since."""
    name, new = call.outcome.sheet.skill(call.arguments["name"])
    old = dump(_skill_or_blank(call.before, name))
    values = {field: value for field, value in dump(new).items() if value != old[field]}
    return [effect(edit_skill, name, values)]


def _on_echo(call: Call) -> list[Effect]:
    return [same_command(call, echo=call.before.echo(call.arguments["echo"]).key)]


# A draft's commands


def _birth_omen(call: Call) -> list[Effect]:
    return [effect(record_roll, {"birth_omen": call.outcome.sheet.birth_omen})]


def _guiding_hand(call: Call) -> list[Effect]:
    return [effect(record_roll, {"guiding_hand": call.outcome.sheet.guiding_hand})]


def _entry_key(entries: Sequence[Identified], index: int | str) -> int | str:
    number = steps.position(entries, index, "entry")
    return entries[number].uid or number


def _taking_back(field: str) -> Declaration:
    """Declares a command that takes an entry out of this list of the draft's."""

    def declare(call: Call) -> list[Effect]:
        entries = getattr(call.before, field)
        return [same_command(call, index=_entry_key(entries, call.arguments["index"]))]

    return declare


# A party's commands


def _members_roll(call: Call, key: str, result: Rolled, given: Mapping[str, Any]) -> MemberEffects:
    myth = call.before.campaign.tagged(given.get("myth"))
    for each in _roll_effects(call.before.members[key], result, given, myth):
        yield key, each


def _party_roll(call: Call) -> MemberEffects:
    key = call.before.find(call.arguments["who"])
    return _members_roll(call, key, call.outcome.result, call.arguments)


def _oppose(call: Call) -> MemberEffects:
    for role in ("first", "second"):
        contender = call.arguments[role]
        # A pool that the Storyteller names costs and earns nothing.
        if "foundation" in contender:
            key = call.before.find(contender["who"])
            yield from _members_roll(call, key, call.outcome.result[role], contender)


def _answer_roll(call: Call) -> MemberEffects:
    key, roll = call.before.find(call.arguments["who"]), call.arguments["roll"]
    sent = sent_roll(call.outcome.sheet.members[key], roll)
    yield key, effect(kodranni.settle_roll, roll, sent.against, answered=True)
    if sent.linked:
        yield key, effect(kodranni.offer_to_tide, roll)
    second, result = call.arguments["second"], call.outcome.result["second"]
    if result and "foundation" in second:
        yield from _members_roll(call, call.before.find(second["who"]), result, second)


def _link_sent_roll(call: Call) -> MemberEffects:
    for key in call.outcome.parts:
        yield key, effect(kodranni.offer_to_tide, call.arguments["roll"])


def _new_trait(call: Call, key: str) -> MemberEffects:
    trait = call.arguments["trait"]
    if trait and not among(call.before.with_absent.members[key].traits, trait):
        yield key, effect(gain_trait, trait)


def _tend(call: Call) -> MemberEffects:
    healer, patient = call.before.cast(call.arguments["who"], call.arguments["patient"])
    given = {**call.arguments, "skill": TENDING[1]}
    yield from _members_roll(call, healer, call.outcome.result, given)
    if call.outcome.result["stabilised"]:
        yield patient, effect(kodranni.stabilise)
        yield from _new_trait(call, patient)


def _rest_party(call: Call) -> MemberEffects:
    """Supplies are used on every phone that counts them, even if the GM's copy does not."""
    rests = {call.before.find(who): own for who, own in (call.arguments["rests"] or {}).items()}
    for key, part in call.outcome.parts.items():
        for inner in part.calls:
            if inner.command is not kodranni.adjust_supply:
                for each in sheet_effects(inner):
                    yield key, each
        for supply in SUPPLIES:
            if days := rests.get(key, {}).get(supply, int(call.arguments["day"])):
                yield key, effect(use_supply, supply, days)


def _resolve_echo(call: Call) -> MemberEffects:
    everyone = call.before.with_absent
    resolver = everyone.find(call.arguments["who"])
    title = everyone.members[resolver].echo(call.arguments["echo"]).title
    for key in call.outcome.parts:
        yield key, effect(kodranni.remove_echo, everyone.members[key].echo(title).key)
    yield from _new_trait(call, resolver)


def _accept_claim(call: Call) -> MemberEffects:
    target = call.arguments["who"]
    claim = call.outcome.sheet.drafts[target].claims[-1]
    yield target, effect(making.take_mark, claim)
    if claim.speaker in call.outcome.parts:
        yield claim.speaker, effect(earn_words, 1)


def _withdraw_claim(call: Call) -> MemberEffects:
    target = call.arguments["who"]
    claims = call.before.drafts[target].claims
    yield target, effect(making.take_back_mark, _entry_key(claims, call.arguments["index"]))
    for speaker in call.outcome.parts.keys() - {target}:
        yield speaker, effect(earn_words, -1)


# The present values of what an effect sets


def _skill_values(sheet: Sheet, arguments: Json) -> Json:
    return typed_values(_skill_or_blank(sheet, arguments["name"]), arguments)


def _echo_values(sheet: Sheet, arguments: Json) -> Json:
    return typed_values(sheet.echo(arguments["echo"]), arguments)


def _written(draft: Draft, arguments: Json) -> Json:
    return {"written": {name: dump(getattr(draft, name)) for name in arguments["written"]}}


def _bought_foundation(draft: Draft, arguments: Json) -> Json:
    return {"rating": draft.foundations[arguments["foundation"]]}


def _bought_skill(draft: Draft, arguments: Json) -> Json:
    return {"rating": draft.skills.get(spelled(arguments["skill"]), 0)}


def _words_earned(draft: Draft, _arguments: Json) -> Json:
    return {"earned": len(draft.words) + draft.words_left}


def _fates(sheet: Sheet) -> list[str]:
    if sheet.dead:
        return ["Dead"]
    return ["Dying"] if sheet.dying else []


EFFECTS = EffectRules(
    sheet={
        kodranni.roll: _roll,
        kodranni.roll_pool: nothing,
        kodranni.settle_roll: itself,
        kodranni.offer_to_tide: itself,
        kodranni.rest: _rest,
        kodranni.drain: itself,
        kodranni.restore: itself,
        kodranni.pass_day: itself,
        kodranni.adjust_supply: itself,
        kodranni.time_leap: _time_leap,
        kodranni.harm: itself,
        kodranni.heal: itself,
        kodranni.stabilise: itself,
        kodranni.die: itself,
        kodranni.adjust_harm: itself,
        kodranni.edit: itself,
        kodranni.set_skill: _set_skill,
        kodranni.remove_skill: itself,
        kodranni.add_echo: itself,
        kodranni.edit_echo: _on_echo,
        kodranni.remove_echo: _on_echo,
        making.write_down: itself,
        making.buy_foundation: itself,
        making.buy_skill: itself,
        making.roll_birth_omen: _birth_omen,
        making.roll_guiding_hand: _guiding_hand,
        making.take_mark: itself,
        making.take_back_mark: _taking_back("claims"),
        making.count_words: itself,
        making.spend_word: itself,
        making.take_back_word: _taking_back("words"),
        making.declare_echo: itself,
        making.take_back_echo: _taking_back("echoes"),
    },
    party={
        party.roll: _party_roll,
        party.oppose: _oppose,
        party.answer_roll: _answer_roll,
        party.link_sent_roll: _link_sent_roll,
        party.tend: _tend,
        party.rest_party: _rest_party,
        party.share_echo: through_members,
        party.resolve_echo: _resolve_echo,
        party.claim_legacy: through_members,
        party.accept_claim: _accept_claim,
        party.withdraw_claim: _withdraw_claim,
        party.roll_pool: nothing,
        party.roll_for: nothing,
        party.set_omen: nothing,
        party.set_tide: nothing,
        party.push_tide: nothing,
        party.link_roll: nothing,
        party.end_tide: nothing,
        party.set_fortune: nothing,
        party.place: nothing,
        party.crown: nothing,
        party.set_apart: nothing,
        party.rename_person: nothing,
        party.identify_person: nothing,
        party.remove_person: nothing,
        party.add_axis: nothing,
        party.rename_axis: nothing,
        party.remove_axis: nothing,
        party.add_myth: nothing,
        party.edit_myth: nothing,
        party.remove_myth: nothing,
    },
    commands=Commands(
        [gain_practice, wear_skill, edit_skill, gain_trait, use_supply, record_roll, earn_words]
    ),
    sets={
        kodranni.edit: typed_values,
        kodranni.edit_echo: _echo_values,
        edit_skill: _skill_values,
        record_roll: typed_values,
        making.write_down: _written,
        making.buy_foundation: _bought_foundation,
        making.buy_skill: _bought_skill,
        making.count_words: _words_earned,
    },
    adds={
        kodranni.drain: "amount",
        kodranni.restore: "amount",
        kodranni.adjust_supply: "amount",
        kodranni.harm: "points",
        kodranni.heal: "points",
        gain_practice: "points",
        use_supply: "days",
        earn_words: "amount",
    },
    fates=_fates,
    vitals=("exertion", "harm", "dying", "dead"),
)
