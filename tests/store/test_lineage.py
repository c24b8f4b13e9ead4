"""How two copies of a record stand, whatever the clocks say."""

from itertools import count

import pytest

from driver import ADD_ROPE, LOSE_HP, SAVE, Tab
from wherewithal.engine.lineage import MAX_RUNS
from wherewithal.store.transfer import links
from wherewithal.store.transfer.imported_records import standing
from wherewithal.ui.shell.sidebar.undo import undo

YEAR = 365 * 24 * 3_600_000


@pytest.fixture(params=[-YEAR, 0, YEAR], ids=["slow", "right", "fast"])
def devices(request):
    phone = Tab(clock=count(1_800_000_000_000 + request.param, 100).__next__).create(hp=99)
    return phone, Tab().restore(phone.backup()).at(phone.fragment)


def stands(sender, receiver):
    return standing(receiver.repo, links.read_link(links.share_code(sender.record)))


def both_ways(phone, tablet):
    return stands(phone, tablet), stands(tablet, phone)


def test_copies_are_the_same_then_ahead_and_behind_then_diverged(devices):
    phone, tablet = devices
    assert both_ways(phone, tablet) == ("same", "same")
    phone.tap(LOSE_HP)
    assert both_ways(phone, tablet) == ("ahead", "behind")
    tablet.tap(ADD_ROPE)
    assert both_ways(phone, tablet) == ("diverged", "diverged")


def test_a_roll_that_changes_nothing_does_not_make_a_stale_copy_newer(devices):
    phone, tablet = devices
    phone.tap(LOSE_HP)
    tablet.tap(SAVE, "Dice tray", "Roll d6")
    assert both_ways(phone, tablet) == ("ahead", "behind")


def test_an_undo_is_a_step_forward(devices):
    phone, tablet = devices
    tablet.at("").restore(phone.tap(LOSE_HP).backup(), "replace").at(phone.fragment)
    phone.tap(undo())
    assert both_ways(phone, tablet) == ("ahead", "behind")


def test_a_long_evening_in_one_tab_is_still_ahead(devices):
    phone, tablet = devices
    phone.tap(*[LOSE_HP] * 90)
    assert both_ways(phone, tablet) == ("ahead", "behind")


def test_a_copy_from_too_many_sittings_ago_counts_as_diverged(devices):
    phone, tablet = devices
    for _ in range(MAX_RUNS - 1):
        phone = phone.reloaded().tap(LOSE_HP)
    assert both_ways(phone, tablet) == ("ahead", "behind")
    assert both_ways(phone.reloaded().tap(LOSE_HP), tablet) == ("diverged", "diverged")
