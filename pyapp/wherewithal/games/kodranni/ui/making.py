"""One character's Weighing. Every step is on the page, in order, and the next one stands out."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from wherewithal.engine.table_commands.characters import finish_draft, restart_draft
from wherewithal.games.kodranni import making
from wherewithal.games.kodranni.creation import steps
from wherewithal.games.kodranni.creation.draft import MAX_ECHOES, MAX_WORDS, STEPS, Draft, Step
from wherewithal.games.kodranni.creation.ui import dialogs, help
from wherewithal.games.kodranni.creation.ui.parts import (
    claims,
    foundations,
    next_step,
    removable,
    seated_party,
    skills,
)
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, jump, out_of, row, stepper
from wherewithal.ui.kit.dice import shape
from wherewithal.ui.kit.name_dialogs import rename_dialog
from wherewithal.ui.kit.panels import flag, panel, tags
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, do

_TITLES: Mapping[Step, str] = {
    "concept": "Concept and tie",
    "foundations": "Foundations",
    "skills": "Skills",
    "birth_omen": "Birth Omen",
    "guiding_hand": "Guiding Hand",
    "claims": "Claims and marks",
    "wanting": "The Wanting",
    "echoes": "Echoes",
    "belongings": "Place, Traits and items",
    "finish": "Finish",
}
_HELP: Mapping[Step, Tap] = {
    "concept": help.order(),
    "claims": help.claims(),
    "wanting": help.wanting(),
    "belongings": help.belongings(),
}


def _concept(draft: Draft, screen: Screen) -> Node:
    label = "Edit the concept" if draft.concept else "Write the concept"
    shown: Node
    if not (draft.concept or draft.tie):
        shown = hint(
            "In private: who they are in a few sentences, and what ties them to the community."
        )
    elif screen.is_seated:
        # The table's device is passed round, and this page may still be open on it.
        shown = hint("Written, and kept out of the other players' sight.")
        label = "Read or edit the concept"
    else:
        shown = [
            h.p(".prose", dir="auto")[draft.concept] if draft.concept else None,
            h.p(dir="auto")[h.b["Tie: "], draft.tie] if draft.tie else None,
        ]
    rename = button("Rename" if screen.character().name else "Give a name", rename_dialog())
    return [shown, row(button(label, dialogs.concept()), rename)]


def _rolled(face: int, gain: str, left: int, spend: Node) -> Node:
    die = shape(20, str(face), "omen", f"d20: {face}")
    return h.div(".rolled")[die, h.span[f"+{gain}"], spend if left else None]


def _birth_omen(draft: Draft) -> Node:
    if not draft.birth_omen:
        roll = button("Roll the Birth Omen", do(making.roll_birth_omen), "primary")
        return [hint("Half a d20, rounded up, in Foundation points."), row(roll)]
    gain = count(draft.omen_points, "Foundation point")
    spend = button("Spend on Foundations", dialogs.buy_foundations())
    return _rolled(draft.birth_omen, gain, draft.foundation_points, spend)


def _guiding_hand(draft: Draft) -> Node:
    if not draft.guiding_hand:
        early = "" if draft.birth_omen else "The Birth Omen comes first."
        roll = button("Roll the Guiding Hand", do(making.roll_guiding_hand), "primary", off=early)
        return [hint("A d20 in Skill points."), row(roll)]
    spend = button("Spend on Skills", dialogs.buy_skills())
    gain = count(draft.guiding_hand, "Skill point")
    return _rolled(draft.guiding_hand, gain, draft.skill_points, spend)


def _claims(draft: Draft, screen: Screen) -> Node:
    earned = len(draft.words) if draft.words_earned is None else draft.words_earned
    down, up = (do(making.count_words, earned + by) for by in (-1, 1))
    shown = h.span(".value")["–"] if draft.words_earned is None else out_of(earned, None)
    control = stepper("Words earned", shown, down, up, now=earned, top=MAX_WORDS)
    accept = None
    about = "Enter the Words that your claims earned, and the marks that you were given."
    if party := seated_party(screen):
        # It is loaded only at a table.
        from wherewithal.games.kodranni.creation.ui.weighing import claim_button

        accept = claim_button(party, screen.who)
        about = "Each other player may make one claim. Its speaker gains a Word, and you a mark."
    elif screen.has_remote_party(Draft):
        about = "The GM accepts claims at the table. Your Words and marks then arrive here."
    return [
        hint(about),
        claims(draft, screen.who if party else None),
        h.ul(".list")[h.li[h.span["Words earned"], control]],
        row(accept, button("Add a mark", dialogs.mark())),
    ]


def _wanting(draft: Draft) -> Node:
    left = "" if draft.words_earned is None else f" {count(draft.words_left, 'Word')} left."
    off = "" if draft.can_spend_word else "No Word is left. Each accepted claim of yours earns one."
    return [
        hint(f"Each Word buys one bargain.{left}"),
        removable([word.in_words for word in draft.words], lambda n: do(making.take_back_word, n)),
        row(button("Spend a Word", dialogs.spend(), off=off)),
    ]


def _echoes(draft: Draft) -> Node:
    texts = [f"{each.title} (weight {each.weight})" for each in draft.echoes]
    off = "Two is the most." if len(draft.echoes) >= MAX_ECHOES else ""
    return [
        hint(f"Declare one or two. Echo capacity is {draft.sheet.echo_capacity}."),
        removable(texts, lambda n: do(making.take_back_echo, n)),
        row(button("Declare an Echo", dialogs.declare(), off=off)),
    ]


def _belongings(draft: Draft) -> Node:
    return [
        h.p[f"An Outcast on {draft.axis}."] if draft.axis else hint("No place on the Diagram yet."),
        [[h.h3[title], tags(names)] for title, names in _held(draft).items() if names],
        row(button("Choose a place, Traits and items", dialogs.belongings())),
    ]


def _held(draft: Draft) -> dict[str, tuple[str, ...]]:
    return {"Traits": draft.sheet.traits, "Items": draft.items}


def _budget(points: int, kind: str) -> Node:
    return h.span[h.b[points], f" {kind} point" if points == 1 else f" {kind} points"]


def _finish(draft: Draft, screen: Screen) -> Node:
    about = f"Exertion {draft.sheet.exertion_max}, Echo capacity {draft.sheet.echo_capacity}."
    if draft.missing:
        about += f" Still to do: {listed(draft.missing)}."
    buttons = row(
        button("Start again", do(restart_draft, screen.who, "kodranni")),
        button("Finish", do(finish_draft, screen.who, "kodranni"), "primary"),
        look="even",
    )
    cautions = [] if draft.missing else steps.cautions(draft)
    return [hint(about), [h.p(".caution")[text] for text in cautions], buttons]


def draw(draft: Draft, screen: Screen) -> Node:
    bodies: dict[Step, Node] = {
        "concept": _concept(draft, screen),
        "foundations": foundations(draft),
        "skills": [skills(draft.skills), row(button("Add a Skill", dialogs.learn()))],
        "birth_omen": _birth_omen(draft),
        "guiding_hand": _guiding_hand(draft),
        "claims": _claims(draft, screen),
        "wanting": _wanting(draft),
        "echoes": _echoes(draft),
        "belongings": _belongings(draft),
        "finish": _finish(draft, screen),
    }
    now = draft.step
    bar = h.div(".progress", data_key="progress")[
        h.p(".budgets", role="status")[
            _budget(draft.foundation_points, "Foundation"),
            _budget(draft.skill_points, "Skill"),
        ],
        jump(f"Next: {next_step(draft)}", f"step-{now}"),
    ]
    panels = [
        panel(
            f"step-{step}",
            f"{number}. {_TITLES[step]}",
            bodies[step],
            aside=step == now and flag("Next", grave=False),
            help=_HELP.get(step),
        )
        for number, step in enumerate(STEPS, 1)
    ]
    return h.div(".sheet.making", data_key="making")[bar, panels]
