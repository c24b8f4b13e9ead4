"""The community's Myths, and the fields that build one from the listed effects."""

from collections.abc import Sequence
from itertools import count

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import ACTIVE_MYTHS, Party
from wherewithal.games.kodranni.community.myths import add_myth, edit_myth, remove_myth
from wherewithal.games.kodranni.community.ui import help
from wherewithal.games.kodranni.lists import RULING_FOUNDATION, among
from wherewithal.games.kodranni.myths import MOST_PRACTICE, MOST_TIDE_STEPS, Myth
from wherewithal.schema import Json, Name, dump, load
from wherewithal.text.words import sort_key
from wherewithal.ui.kit.controls import button, hint, icon_button, row
from wherewithal.ui.kit.fields import grid, group
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do, draft_key

_TIER_STEPS = {-1: "One tier down", 0: "As chosen", 1: "One tier up"}
_BLANK = Myth("Blank")


def _description(myth: Myth) -> Node:
    effects = [h.li[each] for each in myth.effects]
    return [
        myth.tale and h.p(".tale", dir="auto")[myth.tale],
        h.ul(".effects")[effects] if effects else hint("It has no effect on the rules."),
    ]


@remembered()
def draw(myths: Sequence[Myth]) -> Node:
    cards = [
        h.article(".myth")[
            h.header[
                h.h3(dir="auto")[myth.title],
                icon_button("edit", f"Edit the Myth {myth.title}", edit(myth.title)),
            ],
            _description(myth),
        ]
        for myth in myths[:ACTIVE_MYTHS]
    ]
    faded = [button(h.span(dir="auto")[m.title], read(m.title)) for m in myths[ACTIVE_MYTHS:]]
    body: Node = [
        h.div(".active")[cards] if cards else hint("Resolve a Pivotal Echo, or add a Myth."),
        faded and h.div(".faded")[h.h3["Faded"], faded],
    ]
    aside = button("Add a Myth", add())
    return panel("myths", "Foundation Myths", body, aside=aside, help=help.myths())


@dialog
def read(screen: Screen, _form: Form, myth: Name) -> Dialog:
    found = screen.party(Party).campaign.myth(myth)
    about = hint("This Myth has faded, so none of it applies now.")
    return Dialog(found.title, [_description(found), about, row(button("Edit", edit(found.title)))])


def _skills(form: Form, party: Party, old: Myth) -> tuple[Node, list[str]]:
    """A list for each Skill that is named, and one more for the next."""
    own = {name for sheet in party.characters.values() for name in sheet.skills}
    names: dict[str | None, str] = {
        name: name for name in sorted({*RULING_FOUNDATION, *own, *old.skills}, key=sort_key)
    }
    fields: list[Node] = []
    chosen: list[str] = []
    for index in count():
        was = old.skills[index] if index < len(old.skills) else None
        options: dict[str | None, str] = {None: "No other" if chosen else "Every Skill"}
        label = "And for" if index else "For"
        field = form.select(label, f"skill.{index}", options | names, was)
        fields.append(field)
        if field.value:
            chosen.append(field.value)
        elif index >= len(old.skills):
            break
    return grid(fields), chosen


def _omens(form: Form, old: Myth) -> tuple[Node, list[Json]]:
    """A row for each face that has a meaning, and one more for the next."""
    rows: list[Node] = []
    omens: list[Json] = []
    for index in range(20):
        was = old.omens[index] if index < len(old.omens) else None
        faces: dict[int | None, str] = {None: "None"}
        faces |= {face: str(face) for face in range(1, 21)}
        label = "Another Omen face" if index else "Omen face"
        face = form.select(label, f"face.{index}", faces, was.face if was else None)
        if any(omen["face"] == face.value for omen in omens):
            face.problem = f"Face {face.value} already has a meaning in this Myth"
        meaning = None
        if face.value:
            meaning = form.text("Meaning", f"meaning.{index}", was.meaning if was else "")
            omens.append({"face": face.value, "meaning": meaning.value})
        rows.append(grid(face, meaning))
        if not face.value and index >= len(old.omens):
            break
    return rows, omens


def myth_fields(form: Form, party: Party, old: Myth | None, title: str = "") -> tuple[Node, Json]:
    """The fields, and what they hold: for a Myth that exists, only what has been changed."""
    myth = old or _BLANK
    named = form.text(
        "Title", "values.title", old.title if old else title, autofocus=not (old or title)
    )
    if twin := among((each.title for each in party.campaign.myths if each != old), named.value):
        named.problem = f"The community already has a Myth called “{twin}”"
    tale = form.paragraph("How it is told", "values.tale", myth.tale, limit=1_000, rows=2)
    dice: Node = [
        form.check("One free Exertion die", "values.free_exertion", myth.free_exertion),
        form.check(
            "Drains 1 Exertion after the roll", "values.forced_exertion", myth.forced_exertion
        ),
        form.choice("The dice are", "values.tier_step", _TIER_STEPS, myth.tier_step),
    ]
    practice = form.number(
        "More or less Practice", "values.practice", myth.practice, -MOST_PRACTICE, MOST_PRACTICE
    )
    quick = form.check("Quick study", "values.quick_study", myth.quick_study)
    teaches = practice.value or quick.value
    for_skills, skills = _skills(form, party, myth) if teaches else (None, list(myth.skills))
    faces, omens = _omens(form, myth)
    always = grid(
        form.number("Steps in a Tide", "values.tide_steps", myth.tide_steps, 0, MOST_TIDE_STEPS),
        form.text("A Trait for everyone", "values.trait", myth.trait or "", required=False),
    )
    values = form.changes() if old else form.values()
    if "trait" in values:
        values["trait"] = values["trait"].strip() or None
    for name, now in {"skills": skills, "omens": omens}.items():
        if now != dump(getattr(myth, name)):
            values[name] = now
    tagged = group(
        "On a roll that is tagged with it", dice, grid(practice, quick), for_skills, faces
    )
    return h.div(".myth-fields")[named, tale, tagged, group("While it is active", always)], values


def fading(party: Party) -> Node:
    """A warning that adding a Myth will make the oldest active one fade."""
    last = party.campaign.active_myths[ACTIVE_MYTHS - 1 :]
    return [hint(f"Three Myths are active, so “{myth.title}” will fade.") for myth in last]


@draft_key("add_myth")
@dialog
def add(screen: Screen, form: Form) -> Dialog:
    party = screen.party(Party)
    fields, values = myth_fields(form, party, None)
    save = form.submit("Add", lambda: do(add_myth, load(Myth, values)))
    return Dialog("A new Myth", [fields, fading(party), form.actions(save)])


@draft_key("edit_myth")
@dialog
def edit(screen: Screen, form: Form, myth: Name) -> Dialog:
    party = screen.party(Party)
    old = party.campaign.myth(myth)
    fields, values = myth_fields(form, party, old)
    buttons = form.actions(
        form.save("Save", do(edit_myth, old.title, values)),
        button("Remove", do(remove_myth, old.title), "danger"),
    )
    return Dialog("Edit the Myth", [fields, buttons])
