"""The pool being built, and one button to roll it for each amount of Exertion."""

from collections.abc import Sequence
from fractions import Fraction

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.games.kodranni.lists import TIERS
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.pool import check_spend, exertion_limit
from wherewithal.games.kodranni.rolls.ui import help, opposition
from wherewithal.games.kodranni.rolls.ui.plan import Plan, pick_echo, pick_myth, pick_tier
from wherewithal.games.kodranni.sheet import Echo, Sheet
from wherewithal.text.words import capitalised
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.dice import chart, decimal, percent, shape
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.screen import Screen

ROLL_LABELS = ("Roll", "Roll with Exertion", "Roll with 2 Exertion")


@remembered(24)
def _marks(size: int, tier: int) -> Node:
    # This import loads Icepool, which is large.
    from wherewithal.games.kodranni.odds import marks

    return chart(marks(size, tier).chances, f"Marks on {size}d{tier}")


def possible_outcomes(chances: Sequence[Fraction], names: Sequence[str]) -> str:
    """Each outcome with its chance, such as "win 70%, lose 30%". Impossible ones are left out."""
    named = zip(names, chances, strict=True)
    return ", ".join(f"{name} {percent(chance)}" for name, chance in named if chance)


def _figures(sheet: Sheet, plan: Plan, size: int, exertion: int) -> str:
    # This import loads Icepool, which is large.
    from wherewithal.games.kodranni import odds

    figures = [f"{decimal(odds.marks(size, plan.sides).mean)} Marks"]
    if plan.skill:
        practice = odds.expected_practice(
            sheet,
            plan.skill,
            size,
            plan.sides,
            exerted=exertion > 0,
            opponent=plan.opponent,
            myth=plan.myth,
        )
        if practice:
            figures.append(f"{decimal(practice)} Practice")
    text = f"Expect {', '.join(figures)}."
    if plan.opponent:
        chances = odds.contest(size, plan.sides, *plan.opponent)
        text += f" {capitalised(possible_outcomes(chances, ('win', 'tie', 'lose')))}."
    return text


def _refusal(sheet: Sheet, plan: Plan, exertion: int) -> str:
    try:
        check_spend(sheet, exertion, plan.echo)
    except RefusedError as refusal:
        return str(refusal)
    return ""


@remembered(8)
def _option(
    plan: Plan, exertion: int, size: int, figures: str | None, refusal: str, warning: str, left: str
) -> Node:
    """`figures` is None with the odds off, and empty while they load."""
    tier = plan.sides
    exertion_dice = exertion + 1 if plan.myth and plan.myth.free_exertion else exertion
    roles = ["exertion" if index >= size - exertion_dice else "" for index in range(size)]
    dice = [shape(tier, "", role) for role in roles]
    # A phone shows the Exertion that is left here, since its panel may be off the screen.
    drawn = h.span(".dice", data_left=left or None)[dice, shape(20, "", "omen")]
    label = [h.b[ROLL_LABELS[exertion]], drawn]
    caption = h.small(".odds")[refusal or figures]
    beneath: Node = caption
    if figures is not None:
        bars = _marks(size, tier) if figures and not refusal else None
        beneath = h.div(".forecast")[bars, caption]
    look = "primary" if exertion else ""
    roll = button(label, plan.roll(exertion), look, off=refusal, warning=warning)
    return h.div(".option", data_key=f"option-{exertion}")[roll, beneath]


def _echo_button(title: str, *, on: bool) -> Node:
    return button(f"Echo: {title}", pick_echo(None if on else title), "echo", pressed=on)


def _myth_button(title: str, *, on: bool) -> Node:
    label: Node = [h.small["Myth: "], title]
    return button(label, pick_myth(None if on else title), "myth-tag", pressed=on)


@remembered()
def _choices(plan: Plan, echoes: tuple[Echo, ...], myths: Sequence[str], *, odds: bool) -> Node:
    tiers = [
        button([f"d{tier} ", h.small[name]], pick_tier(tier), "tier", pressed=tier == plan.tier)
        for tier, name in TIERS.items()
    ]
    against = "Against {}d{}".format(*plan.opponent) if plan.opponent else "Against…"
    invoked = [_echo_button(echo.title, on=echo.title == plan.echo) for echo in echoes]
    opponent = odds and button(against, opposition.opponent(), pressed=bool(plan.opponent))
    tagged = plan.myth.title if plan.myth else None
    tags = [_myth_button(title, on=title == tagged) for title in myths]
    rows = row(tiers, opponent, look="even"), row(invoked, look="even")
    return [rows, tags and row(tags, look="even myth-tags")]


def builder(sheet: Sheet, plan: Plan, screen: Screen, myths: Sequence[str] = ()) -> Node:
    """`myths` are the titles that a roll can be tagged with."""
    options: list[Node] = []
    odds = screen.odds
    ready = odds and screen.has("icepool")
    # An empty pool keeps its Exertion button, so that Roll does not slide under the finger.
    for exertion in range(max(1, exertion_limit(sheet, plan.echo)) + 1):
        size = plan.pool(sheet, exertion).size
        figures = None
        if odds:
            figures = _figures(sheet, plan, size, exertion) if ready else ""
        refusal = _refusal(sheet, plan, exertion)
        warning = "Kills" if is_fatal(sheet, plan.cost(exertion)) else ""
        left = f"{sheet.exertion} left" if exertion == 1 else ""
        options.append(_option(plan, exertion, size, figures, refusal, warning, left))
    why = plan.pool(sheet, 0).explained(plan.sides)
    effects = "; ".join(plan.myth.on_a_roll) if plan.myth else ""
    return _builder(why, _choices(plan, sheet.echoes, myths, odds=odds), options, effects)


@remembered()
def _builder(why: str, choices: Node, options: list[Node], effects: str) -> Node:
    body: Node = [choices, h.div(".options")[options], effects and hint(f"{effects}.")]
    return panel("pool", "The roll", body, aside=h.b(".sum")[why], help=help.pool())
