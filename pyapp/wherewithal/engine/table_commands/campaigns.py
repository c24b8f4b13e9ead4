"""Commands for running a campaign: its name, the GM's notes, who is here, and its house rules."""

from dataclasses import replace

from wherewithal.dice import RefusedError
from wherewithal.engine import campaign_wording as say
from wherewithal.engine import wording
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.campaign import Campaign, HouseRules
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Name, Notes


@public
@bookkeeping
def rename_campaign(table: Table, name: Name) -> Played:
    return Outcome(table.with_campaign(replace(table.campaign, name=name)), wording.renamed(name))


@bookkeeping
def archive(table: Table, on: bool = True) -> Played:
    after = table.with_campaign(replace(table.campaign, archived=on))
    return Outcome(after, say.archived(on=on), is_private=True)


@bookkeeping
def write_gm_notes(table: Table, notes: Notes) -> Played:
    after = table.with_campaign(replace(table.campaign, notes=notes))
    return Outcome(after, say.gm_notes_edited(), is_private=True)


@public
@bookkeeping
def set_absent(table: Table, member: Name, absent: bool = True) -> Played:
    campaign, name = table.campaign, table.character(member).title
    if member not in campaign.members:
        raise RefusedError(say.has_no_seat(name))
    others = tuple(each for each in campaign.absent if each != member)
    after = replace(campaign, absent=(*others, member) if absent else others)
    return Outcome(table.with_campaign(after), say.attendance(name, absent=absent))


@bookkeeping
def follow_house_rules(table: Table, who: Name, switches: HouseRules) -> Played:
    """What a campaign's house rules do to one character, for their own device to repeat."""
    after = Campaign(house_rules=switches).ruled(table.character(who))
    return Outcome(table.with_character(who, after), say.house_rules_set())


@public
@bookkeeping
def set_house_rules(
    table: Table, switches: HouseRules | None = None, text: Notes | None = None
) -> Played:
    """Everyone seated then follows them all. Switches that are not given stay as they are."""
    campaign = table.campaign
    given = {g: {**campaign.house_rules.get(g, {}), **own} for g, own in (switches or {}).items()}
    campaign = replace(
        campaign,
        house_rules={**campaign.house_rules, **{g: own for g, own in given.items() if own}},
        house_text=campaign.house_text if text is None else text,
    )
    table = table.with_campaign(campaign)
    differing = {seat: each for seat, each in table.seated.items() if campaign.overrules(each)}
    for seat, each in differing.items():
        table = table.with_character(seat, campaign.ruled(each))
    names = [each.title for each in differing.values()]
    return Outcome(table, say.house_rules_set(), [Event(say.sheets_follow(names))] * bool(names))
