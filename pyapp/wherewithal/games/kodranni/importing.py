"""Reads a campaign that Kodranni's own automation has saved with `campaign export-json`.

It builds the sheets and the community in the form that scripts have them.
"""

from typing import Any

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import party_rules
from wherewithal.engine.model.character import Character
from wherewithal.games.importing import (
    Imported,
    ImportedCampaign,
    ImportedCharacter,
    Report,
    Source,
)
from wherewithal.games.kodranni import Sheet
from wherewithal.schema import Json, Name, at, load
from wherewithal.text.words import name_key

_FORTUNES = ("vitality", "cohesion", "surplus", "standing", "tradition")
_TIERS = ("honoured", "trusted", "acknowledged", "outcast")
_MAX_AXES = 5
_ACTIVE_MYTHS = 3
_MAX_NAME = 120
_MAX_TALE = 1_000
_IDS = "The tool's own ids"
_WORKED_OUT = "Numbers and reminders that the rules work out again"


def read(data: object) -> Imported:
    file, report = Source(data), Report()
    community = file.part("community")
    name = community.name("name")
    diagram = _Diagram(community, report)
    characters = [_character(each, diagram) for each in file.parts("characters")]
    shared = {
        "fortunes": _fortunes(community.part("fortunes"), report),
        **diagram.finished(),
        "myths": _myths(community, report),
    }
    report.leave_out(_IDS, community, "slug", "rulerCharacterSlug")
    report.leave_out("The file's date and version", file, "generatedAt", "schemaVersion")
    report.note_rest(community)
    report.note_rest(file)
    state = at("community", lambda values: load(party_rules("kodranni").campaign, values), shared)
    return Imported(characters, ImportedCampaign(name, state, report.notes_text(name), report))


def _clipped(text: str) -> str:
    return text if len(text) <= _MAX_NAME else f"{text[: _MAX_NAME - 1]}…"


def _title(source: Source, key: str, report: Report) -> str:
    """A title or a name. One that is too long is cut short, and is whole in the notes."""
    text = source.text(key) or source.name(key)
    if len(text) > _MAX_NAME:
        report.note("In full", text)
    return _clipped(text)


def _shown(ratings: dict[str, int]) -> list[str]:
    return [f"{name.title()}\N{NO-BREAK SPACE}{rating}" for name, rating in ratings.items()]


# The community


def _fortunes(source: Source, report: Report) -> dict[str, int]:
    fortunes = {name: source.number(name, 3) for name in _FORTUNES}
    report.carry("Fortunes", _shown(fortunes))
    report.note_rest(source)
    return fortunes


class _Diagram:
    """Gathers the Hierarchy Diagram. The file has places in the community and on each sheet."""

    def __init__(self, community: Source, report: Report) -> None:
        self._report = report
        axes = community.values("hierarchyAxes", Name)
        self._axes = {name_key(axis): axis for axis in axes[:_MAX_AXES]}
        report.note(f"Axes beyond the {_MAX_AXES} that fit", axes[_MAX_AXES:])
        self._ruler = community.text("ruler") or None
        self._spellings: dict[str, str] = {}
        self._ranks: dict[str, dict[str, str]] = {}
        self._outsiders: dict[str, str] = {}
        for placement in community.parts("placements"):
            self.place(placement.name("name"), placement)
        for outsider in community.parts("outsiders"):
            name = outsider.name("name")
            self._outsiders.setdefault(name_key(name), name)
            self._note_about(name, outsider)

    def _note_about(self, person: str, source: Source) -> None:
        self._report.leave_out(_IDS, source, "characterSlug")
        self._report.note(person, source.rest())

    def place(self, person: str, source: Source) -> None:
        person = self._spellings.setdefault(name_key(person), person)
        given_axis, given_tier = source.name("axis"), source.name("tier")
        axis, tier = self._axes.get(name_key(given_axis)), name_key(given_tier)
        held = self._ranks.get(person, {})
        if axis and tier in _TIERS and held.get(axis, tier) == tier:
            self._ranks[person] = {**held, axis: tier}
        else:
            self._report.note(person, f"{given_tier} in {given_axis}, which is not on the Diagram")
        self._note_about(person, source)

    def finished(self) -> Json:
        axes, outsiders = list(self._axes.values()), list(self._outsiders.values())
        self._report.carry("Axes", axes)
        self._report.carry("Ruler", [self._ruler] if self._ruler else [])
        self._report.carry("On the Diagram", list(self._ranks))
        self._report.carry("Outsiders", outsiders)
        return {"axes": axes, "ranks": self._ranks, "ruler": self._ruler, "outsiders": outsiders}


def _myths(community: Source, report: Report) -> list[Json]:
    myths = [_myth(each, report) for each in community.parts("myths")]
    report.carry("Myths", [myth["title"] for myth in myths[:_ACTIVE_MYTHS]])
    faded = [myth["title"] for myth in myths[_ACTIVE_MYTHS:]]
    report.carry("Faded Myths, since only the file's first three are active", faded)
    return myths


def _myth(source: Source, report: Report) -> Json:
    """Each effect's wording goes to the notes, since it may name a condition."""
    title = _title(source, "title", report)
    myth: Json = {"title": title}
    summary = source.text("summary")
    if len(summary) <= _MAX_TALE:
        myth["tale"] = summary
    else:
        report.note(title, summary)
    effects = [(effect.text("kind"), effect) for effect in source.parts("effects")]
    kinds = [kind for kind, _ in effects]
    for kind, effect in effects:
        label = effect.text("label") or kind
        goes_both_ways = kind.endswith("advantage") and {"advantage", "disadvantage"} <= set(kinds)
        if not goes_both_ways and _apply_effect(myth, kind, label, effect):
            heading = f"{title}, applied to a tagged roll"
        else:
            heading = f"{title}, to apply by hand"
        report.note(heading, {"name": label, "note": effect.take("detail"), **effect.rest()})
    report.note(title, source.rest())
    return myth


def _apply_effect(myth: Json, kind: str, label: str, effect: Source) -> bool:
    """Sets the Myth's field for an effect. False if the file does not say enough for that."""
    if kind == "exertion_free":
        myth["free_exertion"] = True
    elif kind == "exertion_forced":
        myth["forced_exertion"] = True
    elif kind in ("advantage", "disadvantage"):
        myth["tier_step"] = 1 if kind == "advantage" else -1
    elif kind == "practice_mod" and effect.has("amount") and "practice" not in myth:
        myth["practice"] = effect.take("amount")
    elif kind == "omen_faces" and effect.has("faces") and "omens" not in myth:
        faces = dict.fromkeys(effect.values("faces", int))
        myth["omens"] = [{"face": face, "meaning": _clipped(label)} for face in faces]
    else:
        return False
    return True


# The characters


def _character(source: Source, diagram: _Diagram) -> ImportedCharacter:
    name, report = source.name("name"), Report()
    kind, status = source.text("kind") or "pc", source.text("status") or "active"
    report.note("Who we see", source.text("whoWeSee"))
    report.note("Tie to the community", source.text("communityTie"))
    values = {
        "dead": status == "dead",
        **_abilities(source, report),
        **_wounds(source, report),
        "echoes": _echoes(source, report),
        "traits": _names(source, "traits", "Traits", report),
        **_belongings(source, report),
    }
    sheet = at(name, lambda given: load(Sheet, given), values)
    if sheet.dead:
        report.carried.append("Dead")
    for place in source.parts("hierarchy"):
        diagram.place(name, place)

    is_seated = kind == "pc" and status in ("active", "dead")
    if not is_seated:
        report.note("Not seated at the table", {"kind": kind, "status": status})
    player = source.part("player")
    report.note("Player", player.text("displayName"))
    report.leave_out("The player's chat account", player, "platform", "accountId")
    report.leave_out("The player's chat account", source, "initiator")
    report.note_rest(player)
    report.leave_out("The portrait", source, "avatar")
    report.leave_out(_IDS, source, "id", "slug")
    worked_out = ("foundationsEffective", "echoCapacity", "echoWeight", "flags")
    report.leave_out(_WORKED_OUT, source, *worked_out)
    report.note_rest(source)
    character = Character(name, {"kodranni": sheet}, report.notes_text(name))
    return ImportedCharacter(character, report, is_seated)


def _abilities(source: Source, report: Report) -> Json:
    """Foundations, Skills and Exertion."""
    given, names = source.part("foundations"), list(Sheet().foundations)
    foundations = {name: given.number(name.title(), 4) for name in names}
    report.note_rest(given)
    report.carry("Foundations", _shown({str(name): foundations[name] for name in names}))
    skills = _skills(source, report)

    pool, maximum = source.part("exertion"), Sheet(foundations=foundations).exertion_max
    exertion = pool.number("current", 9_999, default=maximum)
    if exertion > maximum:
        report.note("Exertion", f"{exertion}, which is above its maximum of {maximum}")
        exertion = maximum
    report.carried.append(f"Exertion {exertion}/{maximum}")
    report.leave_out(_WORKED_OUT, pool, "max")
    report.note_rest(pool)
    return {"foundations": foundations, "skills": skills, "exertion": exertion}


def _listed_foundation(skill: str) -> str | None:
    """The ruling Foundation of a Skill that is on the game's list."""
    try:
        return Sheet().ruling_foundation(skill)
    except RefusedError:
        return None


def _skills(source: Source, report: Report) -> Json:
    skills: Json = {}
    for each in source.parts("skills"):
        name, foundation = each.name("name"), each.text("foundation").lower()
        skill: dict[str, Any] = {
            "rating": each.number("rating", 3),
            "practice": each.number("practice", 9_999, default=0),
        }
        listed = _listed_foundation(name)
        if foundation and foundation != listed:
            skill["foundation"] = foundation
        report.leave_out(_WORKED_OUT, each, "threshold")
        report.note(name, each.rest())
        if name_key(name) in map(name_key, skills):
            report.note(f"{name}, which is listed twice", skill)
        elif not (listed or foundation):
            report.note(f"{name}, a Skill with no ruling Foundation", skill)
        else:
            skills[name] = skill
    shown = [f"{name}\N{NO-BREAK SPACE}{skill['rating']}" for name, skill in skills.items()]
    report.carry("Skills, with their Practice", shown)
    return skills


def _wounds(source: Source, report: Report) -> Json:
    given = source.part("harm")
    harm = {str(track): given.number(track.title(), 3, default=0) for track in Sheet().harm}
    report.note_rest(given)
    report.carry("Harm", _shown({track: points for track, points in harm.items() if points}))
    dying = source.flag("dying")
    if dying:
        report.carried.append("Dying")
    return {"harm": harm, "dying": dying}


def _echoes(source: Source, report: Report) -> list[Json]:
    """A resolved Echo has left the sheet, so it goes to the notes."""
    echoes: list[Json] = []
    for each in source.parts("echoes"):
        title, weight = _title(each, "title", report), each.number("weight", 3)
        effects = []
        for effect in each.parts("effects"):
            if effect.text("kind") == "custom":
                effects.append(effect.rest())
            else:
                report.leave_out(_WORKED_OUT, effect, "label")
        group = []
        for member in each.parts("group"):
            report.leave_out(_IDS, member, "characterSlug")
            group.append(member.rest())
        is_resolved = each.has("resolved")
        about = {"note": each.take("note"), **each.rest(), "group": group, "effects": effects}
        if is_resolved:
            report.note(f"Resolved Echo “{title}”", {**about, "weight": weight})
        else:
            report.note(f"Echo “{title}”", about)
            echoes.append({"title": title, "weight": weight})
    report.carry("Echoes", [f"“{echo['title']}”" for echo in echoes])
    return echoes


def _names(source: Source, key: str, label: str, report: Report) -> list[str]:
    """A sheet has only the names of Traits and items. The rest of each goes to the notes."""
    names = []
    for each in source.parts(key):
        names.append(_title(each, "name", report))
        report.note(names[-1], each.rest())
    report.carry(label, names)
    return names


def _belongings(source: Source, report: Report) -> Json:
    armour, inventory = source.part("armour"), source.part("inventory")
    values: Json = {
        "armour": armour.text("kind").lower() or "none",
        "donned": armour.flag("donned"),
        "items": _names(inventory, "items", "Items", report),
    }
    if values["armour"] != "none":
        report.carry("Armour", [values["armour"], "worn" if values["donned"] else "not worn"])
    days = []
    for supply in ("food", "water"):
        if inventory.has(f"{supply}Days"):
            values[f"{supply}_days"] = inventory.number(f"{supply}Days", 9_999)
            days.append(f"{supply} {values[f'{supply}_days']}")
    report.carry("Days of supplies", days)
    report.note_rest(armour)
    report.note_rest(inventory)
    return values
