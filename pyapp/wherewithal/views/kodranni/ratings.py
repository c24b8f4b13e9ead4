"""Foundations and Skills. Tapping one puts it in the pool."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.lists import GROUPS, TRACK_OF, Foundation, Track
from wherewithal.games.kodranni.practice import practice_needed
from wherewithal.games.kodranni.sheet import TOP_HARM, TOP_RATING, Sheet, Skill
from wherewithal.schema import Json
from wherewithal.views.controls import bar, button, opens, picks, pips
from wherewithal.views.memo import remembered
from wherewithal.views.panels import panel


@remembered(20)
def _foundation(name: Foundation, rating: int, harm: int, *, picked: bool) -> Node:
    track = TRACK_OF[name].title()
    label: Node = [
        h.span[name.title()],
        " ",
        h.b[rating],
        " ",
        h.small(class_="hurt" if harm else None)[
            h.span(aria_hidden="true")[track], pips(harm, TOP_HARM, track, "harm")
        ],
    ]
    return button(
        label, picks(foundation=name, fresh_foundation=True), "foundation", pressed=picked
    )


@remembered()
def foundations(ratings: Mapping[Foundation, int], harm: Mapping[Track, int], picked: str) -> Node:
    columns = [
        h.div(role="group", aria_label=title)[
            [_foundation(n, ratings[n], harm[TRACK_OF[n]], picked=n == picked) for n in names]
        ]
        for title, names in GROUPS.items()
    ]
    grid = h.div(".foundation-grid")[columns]
    return panel("foundations", "Foundations", grid, edit="edit")


def pick_skill(name: str | None, *, keep_foundation: bool) -> Json:
    """A Skill brings its ruling Foundation, unless the player has only just tapped another."""
    return picks(
        skill=name, fresh_foundation=False, **({} if keep_foundation else {"foundation": None})
    )


@remembered(48)
def _skill(name: str, skill: Skill, needed: int, action: Json, *, picked: bool) -> Node:
    progress = [bar(skill.practice, needed), f"{skill.practice}/{needed}"] if needed else "Mastered"
    label: Node = [h.span[name], " ", h.b[skill.rating], " ", h.small[progress]]
    return button(label, action, "skill", pressed=picked)


def skills(sheet: Sheet, picked: str | None, *, keep_foundation: bool) -> Node:
    known = {**({picked: Skill()} if picked else {}), **sheet.skills}
    needed = {
        name: practice_needed(sheet, name, skill.rating) if skill.rating < TOP_RATING else 0
        for name, skill in known.items()
    }
    return _skills(known, needed, picked, keep_foundation=keep_foundation)


@remembered()
def _skills(
    known: dict[str, Skill], needed: dict[str, int], picked: str | None, *, keep_foundation: bool
) -> Node:
    chips = [
        _skill(
            name,
            known[name],
            needed[name],
            pick_skill(name, keep_foundation=keep_foundation),
            picked=name == picked,
        )
        for name in sorted(known)
    ]
    others = [
        button(["Primitive ", h.small["no Skill"]], picks(skill=None), "other", pressed=not picked),
        button("Another Skill…", opens("find_skill"), "other"),
    ]
    return panel("skills", "Skills", h.div(".skill-grid")[chips, others], edit="skills")
