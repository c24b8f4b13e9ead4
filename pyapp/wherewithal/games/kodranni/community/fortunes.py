"""Changes to the community's Fortunes."""

from dataclasses import replace

from wherewithal.games.core import command, public
from wherewithal.games.kodranni.campaign import (
    FORTUNE_NAMES,
    TOP_FORTUNE,
    Changed,
    Fortune,
    FortuneRating,
    Party,
    campaign_changed,
)
from wherewithal.text.words import change, phrase


@phrase
def fortune_set(fortune: str, before: int, now: int, name: str) -> str:
    return f"{fortune.title()} {change(before, now)}: {name}"


@public
@command
def set_fortune(party: Party, fortune: Fortune, rating: FortuneRating) -> Changed:
    before = party.campaign.fortunes
    after = replace(party.campaign, fortunes={**before, fortune: rating})
    headline = fortune_set(fortune, before[fortune], rating, FORTUNE_NAMES[rating])
    return campaign_changed(party, after, headline)


def shifted(party: Party, fortune: Fortune, steps: int) -> Changed:
    rating = party.campaign.fortunes[fortune] + steps
    return set_fortune(party, fortune, max(0, min(TOP_FORTUNE, rating)))
