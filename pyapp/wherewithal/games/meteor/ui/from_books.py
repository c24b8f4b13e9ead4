"""Rolling a whole Meteor character from the books, and rolling or picking a part again."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h
from htpy import Node

from wherewithal.books import people
from wherewithal.books.sources import Sources
from wherewithal.dice import SECURE, RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.games import meteor
from wherewithal.games.meteor.backgrounds import Background, backgrounds, with_background
from wherewithal.games.meteor.gear.money import roll_money
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import MAX_MONEY, Sheet
from wherewithal.games.meteor.ui import editing
from wherewithal.schema import Line, Name, load
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.creation import READING, CreationUI, Newcomer, part, roll_again
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen, create
from wherewithal.ui.kit.taps import Tap, action, dialog, do

_GAME = "meteor"


def _by_name(sources: Sources) -> dict[str, Background]:
    return {each.name: each for each in sources.find(backgrounds)}


def _newcomer(
    sources: Sources,
    others: Sequence[Character] = (),
    sheet: Sheet | None = None,
    name: str = "",
    background: str = "",
) -> Newcomer:
    """Whatever is not given is rolled."""
    sheets = [each.sheets[_GAME] for each in others if _GAME in each.sheets]
    trait = people.roll_traits(sources, [each.trait for each in sheets])
    sheet, notes = replace(sheet or Sheet(), trait=trait), ""
    own_names: Sequence[str] = ()
    if known := _by_name(sources):
        taken = [each.background for each in sheets]
        chosen = known.get(background) or known[people.one_of(list(known), taken)]
        money = min(MAX_MONEY, chosen.money + roll_money(chosen.money_dice, SECURE, []))
        sheet, left_behind = with_background(replace(sheet, money=money), chosen)
        own_names = chosen.names
        if left_behind:
            notes = f"Left behind, for lack of room: {listed(left_behind)}."
    name = name.strip() or people.roll_name(sources, [each.name for each in others], own_names)
    character = Character(name or "Unnamed", {_GAME: sheet}, notes)
    return Newcomer(character, do(meteor.roll_character))


def _summary(background: Background) -> str:
    gear = [item.name for item in background.items]
    return " · ".join(filter(None, [", ".join(background.skills), ", ".join(gear)]))


def _new(form: Form, name: Field[str], sources: Sources | None) -> Node:
    known = _by_name(sources or Sources())
    options = {"": "Roll for it"} | {each: each for each in known}
    background = form.select("Background", "background", options, "")

    def whole(sheet: Sheet) -> Newcomer:
        return _newcomer(sources or Sources(), (), sheet, name.value, background.value)

    def by_hand(sheet: Sheet, first: Tap | None) -> Tap:
        """The books are used only if a background was picked."""
        if background.value:
            return whole(sheet)._replace(first=first).created()
        return create(name.value, sheet, first)

    scores = editing.score_fields(form)
    roll = form.submit(
        "Roll",
        lambda: whole(load(Sheet, form.values())).created(),
        main=not any(each.typed for each in scores),
        off="" if sources else READING,
    )
    if background.value:
        about = _summary(known[background.value])
    else:
        about = "A name, a background with its Skill and gear, a trait, and the numbers."
    return [
        background,
        row(roll, look="roll-whole"),
        hint(about if sources else READING),
        editing.by_hand(form, scores, by_hand),
    ]


def _books(screen: Screen) -> Sources:
    if sources := screen.books(_GAME):
        return sources
    raise RefusedError(READING)


@action
def take_background(screen: Screen, name: Name | None = None) -> None:
    """With no name, it is rolled."""
    sheet, known = screen.sheet(Sheet), _by_name(_books(screen))
    if not known or (name and name not in known):
        raise RefusedError("That background is no longer in the books.")
    new = known[name or people.one_of(list(known), [sheet.background])]
    after, left_behind = with_background(sheet, new, known.get(sheet.background))
    changed = {"background": after.background, "skills": after.skills, "items": after.items}
    screen.run(do(meteor.edit, changed, "picked" if name else "rolled"))
    if left_behind:
        screen.say(f"There was no room for {listed(left_behind)}.")
    if name:
        screen.run(roll_again(_GAME))


@dialog
def pick_background(screen: Screen, _form: Form) -> Dialog:
    now = screen.sheet(Sheet).background
    options = [
        button(h.span[name, " ", h.small[_summary(each)]], take_background(name))
        for name, each in _by_name(_books(screen)).items()
        if name != now
    ]
    about = hint("It swaps the Skill and the kit. Everything else stays.")
    return Dialog("Pick a background", [about, h.div(".options")[menu(options)]])


@action
def take_trait(screen: Screen, trait: Line | None = None) -> None:
    """With no trait, it is rolled."""
    rolled = people.roll_traits(_books(screen), [screen.sheet(Sheet).trait])
    screen.run(do(meteor.edit, {"trait": trait or rolled}, "picked" if trait else "rolled"))
    if trait:
        screen.run(roll_again(_GAME))


@dialog
def pick_trait(screen: Screen, form: Form) -> Dialog:
    now, fields, picked = screen.sheet(Sheet).trait.split(" · "), [], []
    for number, (title, entries) in enumerate(people.trait_lists(_books(screen)).items()):
        options = {people.written_trait(title, entry): entry for entry in entries}
        held = next((each for each in now if each in options), "")
        fields.append(form.select(title or "Trait", f"trait-{number}", options, held))
        picked.append(fields[-1].value)
    save = form.submit("Save", take_trait(" · ".join(picked)))
    return Dialog("Pick a trait", [fields, form.actions(save)])


def _parts(screen: Screen, sources: Sources) -> Node:
    sheet, known = screen.sheet(Sheet), _by_name(sources)
    scores = " · ".join(f"{label(key)} {sheet.maximum(key)}" for key in editing.TRACKS)
    parts = [part("Numbers", scores, do(meteor.roll_character), editing.edit())]
    if known:
        now = known.get(sheet.background)
        shown: Node = [sheet.background or "None", " ", h.small[_summary(now) if now else ""]]
        parts.append(part("Background", shown, take_background(), pick_background()))
    if people.trait_lists(sources):
        parts.append(part("Trait", sheet.trait or "None", take_trait(), pick_trait()))
    return parts


def _own_names(character: Character, sources: Sources) -> Sequence[str]:
    background = _by_name(sources).get(character.sheets[_GAME].background)
    return background.names if background else ()


UI = CreationUI(new=_new, roll=_newcomer, parts=_parts, own_names=_own_names)
