"""Meteor's panels, put together."""

from htpy import Node

from wherewithal.games.meteor.sheet import Sheet
from wherewithal.views.controls import button, do, opens, row, switch
from wherewithal.views.game import GameView, Scene
from wherewithal.views.memo import remembered
from wherewithal.views.meteor import dialogs, editors
from wherewithal.views.meteor.help import HELP
from wherewithal.views.meteor.slots import slots
from wherewithal.views.meteor.status import card, status
from wherewithal.views.meteor.tracks import abilities, stress
from wherewithal.views.panels import panel, tags
from wherewithal.words import count


@remembered()
def _rest(*, deprived: bool) -> Node:
    rests = [
        button(length.title(), do("rest", length=length), name=f"Rest a {length}")
        for length in ("moment", "night", "week")
    ]
    needs = [
        switch("Deprived", deprived, do("set_deprived", deprived=not deprived)),
        button("Pass a day", do("pass_day")),
    ]
    aside = "Deprived: nothing recovers" if deprived else None
    return panel("rest", "Rest", row(rests, button("Treat", opens("treat")), needs), aside=aside)


@remembered()
def _deeds() -> Node:
    opened = {
        "Attack": "attack",
        "Act": "act",
        "Lose points": "lose",
        "Panic": "panic",
        "Advance": "advance",
    }
    return panel(
        "deeds", "Actions", row([button(label, opens(name)) for label, name in opened.items()])
    )


@remembered()
def _skills(names: tuple[str, ...], undefined: int) -> Node:
    blank = button(f"Name a Skill ({count(undefined, 'blank')})", opens("define_skill"))
    body = [tags(names, "None yet."), row(blank) if undefined else None]
    return panel("skills", "Skills", body, edit="skills")


def _saves(sheet: Sheet, scene: Scene) -> Node:
    return [
        scene.with_status and status(sheet),
        abilities(sheet, odds=scene.odds),
        stress(sheet, scene),
        _rest(deprived=sheet.deprived),
    ]


def _sheet(sheet: Sheet, scene: Scene) -> Node:
    skills = _skills(sheet.skills, sheet.undefined_skills)
    return [_saves(sheet, scene), slots(sheet, scene), _deeds(), skills]


VIEW = GameView(
    sheet=_sheet,
    status=status,
    parts={"saves": _saves, "slots": slots},
    card=card,
    start=editors.start,
    dialogs={**dialogs.DIALOGS, **editors.DIALOGS},
    help=HELP,
    group_steps={
        "Next round": do("end_round"),
        "Short rest": do("rest", length="moment"),
        "Night's rest": do("rest", length="night"),
        "Week's rest": do("rest", length="week"),
        "Pass a day": do("pass_day"),
    },
)
