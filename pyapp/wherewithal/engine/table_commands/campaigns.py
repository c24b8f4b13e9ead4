"""Commands for running a campaign: its name, the GM's notes, who is here, and its house rules."""

from collections.abc import Iterable
from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.campaign import Campaign, HouseRules
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, Outcome
from wherewithal.engine.reducer import Played
from wherewithal.engine.table_commands.characters import renamed
from wherewithal.schema import Name, Notes
from wherewithal.text.words import listed, phrase, sentence


@phrase
def archived(*, on: bool) -> str:
    return "Archived" if on else "Out of the archive"


@phrase
def attendance(name: str, *, absent: bool) -> str:
    return f"{name} is {'absent' if absent else 'back'}"


@phrase
def has_no_seat(name: str) -> str:
    return f"{name} is not one of this campaign's characters."


@phrase
def house_rules_set() -> str:
    return "House rules set"


@phrase
def sheets_follow(names: Iterable[str]) -> str:
    return f"The house rules now hold for {listed(names)}."


@public
@bookkeeping
def rename_campaign(table: Table, name: Name) -> Played:
    return Outcome(table.with_campaign(replace(table.campaign, name=name)), renamed(name))


@bookkeeping
def archive(table: Table, on: bool = True) -> Played:
    after = table.with_campaign(replace(table.campaign, archived=on))
    return Outcome(after, archived(on=on), is_private=True)


@bookkeeping
def write_gm_notes(table: Table, notes: Notes) -> Played:
    after = table.with_campaign(replace(table.campaign, notes=notes))
    return Outcome(after, sentence("gm_notes_edited", "The GM's notes edited"), is_private=True)


@public
@bookkeeping
def set_absent(table: Table, member: Name, absent: bool = True) -> Played:
    campaign, name = table.campaign, table.character(member).title
    if member not in campaign.members:
        raise RefusedError(has_no_seat(name))
    others = tuple(each for each in campaign.absent if each != member)
    after = replace(campaign, absent=(*others, member) if absent else others)
    return Outcome(table.with_campaign(after), attendance(name, absent=absent))


@bookkeeping
def follow_house_rules(table: Table, who: Name, switches: HouseRules) -> Played:
    """Applies house rules to one character. It is the effect that their phone receives."""
    after = Campaign(house_rules=switches).with_house_rules(table.character(who))
    return Outcome(table.with_character(who, after), house_rules_set())


@public
@bookkeeping
def set_house_rules(
    table: Table, switches: HouseRules | None = None, text: Notes | None = None
) -> Played:
    """Sets house rules and applies them to everyone seated. Switches not given are unchanged."""
    campaign = table.campaign
    given = {g: {**campaign.house_rules.get(g, {}), **own} for g, own in (switches or {}).items()}
    campaign = replace(
        campaign,
        house_rules={**campaign.house_rules, **{g: own for g, own in given.items() if own}},
        house_text=campaign.house_text if text is None else text,
    )
    table = table.with_campaign(campaign)
    differing = {
        seat: each for seat, each in table.seated.items() if campaign.differs_from_house_rules(each)
    }
    for seat, each in differing.items():
        table = table.with_character(seat, campaign.with_house_rules(each))
    names = [each.title for each in differing.values()]
    events = [Event(sheets_follow(names))] if names else []
    return Outcome(table, house_rules_set(), events)
