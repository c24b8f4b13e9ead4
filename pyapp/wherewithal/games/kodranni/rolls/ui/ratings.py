"""Foundations and Skills. Tapping one puts it in the pool."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.lists import GROUPS, TRACK_OF, Foundation, Track
from wherewithal.games.kodranni.rolls.practice import practice_needed
from wherewithal.games.kodranni.rolls.ui import help
from wherewithal.games.kodranni.rolls.ui.plan import pick_foundation, pick_skill
from wherewithal.games.kodranni.sheet import TOP_HARM, TOP_RATING, Sheet, Skill
from wherewithal.games.kodranni.ui import editing
from wherewithal.text.words import listed, sort_key
from wherewithal.ui.kit.controls import bar, button, hint, pips
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import panel


@remembered(20)
def _foundation(name: Foundation, rating: int, harm: int, *, picked: bool) -> Node:
    track = TRACK_OF[name].title()
    label: Node = [
        h.span[name.title()],
        " ",
        h.b[rating],
        " ",
        # An empty track is shown only on paper, where it is there to be filled in.
        h.small(class_="hurt" if harm else "only-on-paper")[
            h.span(aria_hidden="true")[track], pips(harm, TOP_HARM, track, "harm")
        ],
    ]
    return button(label, pick_foundation(name), "foundation", pressed=picked)


@remembered()
def foundations(ratings: Mapping[Foundation, int], harm: Mapping[Track, int], picked: str) -> Node:
    columns = [
        h.div(role="group", aria_label=title)[
            [_foundation(n, ratings[n], harm[TRACK_OF[n]], picked=n == picked) for n in names]
        ]
        for title, names in GROUPS.items()
    ]
    body = h.div(".foundation-grid")[columns]
    return panel("foundations", "Foundations", body, edit=editing.edit(), help=help.foundations())


@remembered(48)
def _skill(name: str, skill: Skill, needed: int, *, picked: bool) -> Node:
    progress: Node = "Mastered"
    if needed:
        progress = [bar(skill.practice, needed), f"Practice {skill.practice}/{needed}"]
    label: Node = [h.span[name], " ", h.b[skill.rating], " ", h.small[progress]]
    return button(label, pick_skill(name), "skill", pressed=picked)


def skills(sheet: Sheet, picked: str | None) -> Node:
    known = {**({picked: Skill()} if picked else {}), **sheet.skills}
    needed = {
        name: practice_needed(sheet, name, skill.rating) if skill.rating < TOP_RATING else 0
        for name, skill in known.items()
    }
    return _skills(known, needed, picked)


@remembered()
def _skills(known: dict[str, Skill], needed: dict[str, int], picked: str | None) -> Node:
    chips = [
        _skill(name, known[name], needed[name], picked=name == picked)
        for name in sorted(known, key=sort_key)
    ]
    others = [
        button(["Primitive ", h.small["no Skill"]], pick_skill(None), "other", pressed=not picked),
        button("Another Skill…", editing.find_skill(), "other"),
    ]
    due = [name for name in sorted(known, key=sort_key) if 0 < needed[name] <= known[name].practice]
    why = f"Ready to rise, on the next roll that earns it Practice: {listed(due)}."
    body: Node = [h.div(".skill-grid")[chips, others], hint(why) if due else None]
    return panel("skills", "Skills", body, edit=editing.skills(), help=help.skills())
