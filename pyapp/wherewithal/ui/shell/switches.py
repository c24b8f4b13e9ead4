"""The switches for the device's on/off settings."""

from typing import TYPE_CHECKING, Literal

import htpy as h
from htpy import Node

from wherewithal.ui.kit.controls import row, switch
from wherewithal.ui.kit.memo import html, remembered
from wherewithal.ui.kit.taps import action

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session

Switch = Literal[
    "physical_dice", "odds", "sound", "vibration", "awake", "told_to_install", "crowded"
]
_WAKE_LOCK_ADVICE = {
    "refused": "The browser refused, so the screen may still sleep. It does that inside another "
    "site's frame, and to save the battery.",
    "dead": "Before iOS 18.4 this does nothing in a Home Screen app. Set Auto-Lock to Never in "
    "Settings instead.",
}


@action
def toggle(session: "Session", setting: Switch) -> None:
    setattr(session.settings, setting, not getattr(session.settings, setting))


@remembered()
def dice_switches(*, physical_dice: bool, odds: bool) -> Node:
    return row(
        switch("Physical dice", physical_dice, toggle("physical_dice").staying()),
        switch("Odds", odds, toggle("odds").staying()),
        look="switches",
    )


def feedback_switches(session: "Session") -> Node:
    """The Sound switch and, on a device that can vibrate, the Vibration switch."""

    def one(setting: Switch) -> Node:
        return switch(
            setting.title(), getattr(session.settings, setting), toggle(setting).staying()
        )

    return row(one("sound"), session.host.abilities.can_vibrate and one("vibration"))


def awake_switch(session: "Session") -> Node:
    if not session.host.abilities.can_stay_awake:
        return None
    is_on, fault = session.settings.awake, session.host.abilities.wake_fault
    shown = switch("Keep the screen awake", is_on, toggle("awake").staying())
    return html([shown, is_on and fault and h.p(".hint", role="status")[_WAKE_LOCK_ADVICE[fault]]])
