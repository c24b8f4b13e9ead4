"""Making a character step by step, with both budgets always in view."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.lists import FOUNDATIONS, GROUPS, RULING_FOUNDATION, Foundation
from wherewithal.games.kodranni.making import MAX_ECHOES, Draft, Word
from wherewithal.games.kodranni.sheet import TOP_RATING
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, icon_button, opens, out_of, row, stepper, ui
from wherewithal.views.dice import shape
from wherewithal.views.kodranni.editors import echo_fields, skill_search
from wherewithal.views.memo import remembered
from wherewithal.views.panels import Dialog, panel
from wherewithal.words import count, listed

_BARGAINS = {
    "raise": "+1 to a Foundation, for 3 Skill points",
    "spread": "A point on each of two Foundations, for 5 Skill points or a negative Trait",
    "lower": "5 Skill points, for −1 to a Foundation",
    "trait": "A positive Trait, for 3 Skill points",
}


def _step(key: str, title: str, about: str, *children: Node) -> Node:
    return panel(key, title, forms.hint(about), children, helps=False)


def _fortune(draft: Draft) -> Node:
    def roll(title: str, face: int | None, command: str) -> Node:
        if face:
            return h.div(".rolled")[shape(20, str(face), "omen", f"d20: {face}"), title]
        return button(f"Roll the {title}", do(command), "primary")

    rolls = [
        roll("Birth Omen", draft.birth_omen, "roll_birth_omen"),
        roll("Guiding Hand", draft.guiding_hand, "roll_guiding_hand"),
    ]
    about = "Half the Birth Omen adds Foundation points. The Guiding Hand adds Skill points."
    return _step("fortune", "1. Fortune", about, row(rolls, look="even"))


def _foundations(draft: Draft) -> Node:
    def one(name: Foundation) -> Node:
        bought = draft.foundations[name]
        down, up = (do("buy_foundation", foundation=name, rating=bought + by) for by in (-1, 1))
        control = stepper(
            name.title(), out_of(draft.rating(name), None), down, up, now=bought - 1, top=2
        )
        spare = draft.earmarked(name)
        return h.div[
            h.small[name.title(), f" ({count(spare, 'Word point')})" if spare else None], control
        ]

    grid = h.div(".tracks")[[one(name) for names in GROUPS.values() for name in names]]
    return _step(
        "buying", "2. Foundations", "Going from 1 to 2 costs 1 point, and on to 3 costs 2.", grid
    )


@remembered()
def _skills(ratings: Mapping[str, int]) -> Node:
    def one(name: str, rating: int) -> Node:
        down, up = (do("buy_skill", skill=name, rating=rating + by) for by in (-1, 1))
        control = stepper(name, out_of(rating, None), down, up, now=rating, top=TOP_RATING)
        return h.li[h.span[name, " ", h.small[RULING_FOUNDATION[name].title()]], control]

    rows = h.ul(".list")[[one(*each) for each in ratings.items()]]
    about = "The three steps of a Skill cost 1, 2 and 3 points."
    return _step("learning", "3. Skills", about, rows, row(button("Add a Skill", opens("learn"))))


def _word(word: Word) -> str:
    names = listed(name.title() for name in (word.foundation, word.second) if name)
    return {
        "raise": f"+1 {names}",
        "spread": f"A point each on {names}"
        + (f", and the Trait {word.trait}" if word.trait else ""),
        "lower": f"−1 {names}, for 5 Skill points",
        "trait": f"The Trait {word.trait}",
    }[word.kind]


def _removable(texts: list[str], command: str) -> Node:
    return h.ul(".list")[
        [
            h.li[h.span[text], icon_button("close", f"Take back {text}", do(command, index=index))]
            for index, text in enumerate(texts)
        ]
    ]


def _finish(draft: Draft) -> Node:
    unspent = {"Foundation point": draft.foundation_points, "Skill point": draft.skill_points}
    left = [count(points, kind) for kind, points in unspent.items() if points]
    about = f"Exertion {draft.sheet.exertion_max}, Echo capacity {draft.sheet.echo_capacity}."
    if draft.missing:
        about += f" Still to do: {listed(draft.missing)}."
    elif left:
        about += f" Unspent: {listed(left)}."
    buttons = row(
        button("Rename" if draft.name else "Give a name", opens("rename")),
        button("Start again", ui("reset_draft")),
        button("Finish", ui("finish_draft"), "primary"),
        look="even",
    )
    return _step("finish", "6. Finish", about, buttons)


def steps(draft: Draft) -> Node:
    budgets = h.p(".budgets", role="status", data_key="budgets")[
        h.span[h.b[draft.foundation_points], " Foundation points"],
        h.span[h.b[draft.skill_points], " Skill points"],
    ]
    words = _step(
        "words",
        "4. Words",
        "Each Word earned at the table buys one bargain.",
        _removable([_word(word) for word in draft.words], "take_back_word"),
        row(button("Spend a Word", opens("word"))),
    )
    echoes = _step(
        "echoes",
        "5. Echoes",
        "Declare one or two.",
        _removable(
            [f"{each.title} (weight {each.weight})" for each in draft.echoes], "take_back_echo"
        ),
        row(button("Declare an Echo", opens("declare"), enabled=len(draft.echoes) < MAX_ECHOES)),
    )
    return h.div(".sheet.making", data_key="making")[
        budgets, _fortune(draft), _foundations(draft), _skills(draft.skills), words, echoes,
        _finish(draft),
    ]  # fmt: skip


def learn(draft: Draft, given: Json) -> Dialog:
    def choose(name: str) -> Node:
        action = {**do("buy_skill", skill=name, rating=int(name not in draft.skills)), "stay": True}
        return button(name, action, pressed=name in draft.skills)

    return Dialog(f"Skills: {count(draft.skill_points, 'point')} left", skill_search(given, choose))


def word(given: Json) -> Dialog:
    kind = given.get("word", {}).get("kind", "raise")
    trait = {"spread": "Negative Trait (blank: pay 5 Skill points)", "trait": "Positive Trait"}.get(
        kind
    )
    body = forms.form(
        forms.choice("The bargain", "word.kind", _BARGAINS, kind),
        kind != "trait" and forms.select("Foundation", "word.foundation", FOUNDATIONS, "strength"),
        kind == "spread"
        and forms.select("Second Foundation", "word.second", FOUNDATIONS, "dexterity"),
        trait and forms.text(trait, "word.trait", required=kind == "trait", data_optional=True),
        forms.actions(forms.submit("Spend the Word", do("spend_word"))),
        live=True,
    )
    return Dialog("Spend a Word", body)


def declare() -> Dialog:
    body = forms.form(echo_fields(), forms.actions(forms.submit("Declare", do("declare_echo"))))
    return Dialog("Declare an Echo", body)
