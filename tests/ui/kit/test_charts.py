"""An odds chart says what each of its bars stands for."""

import re

import pytest

from driver import Tab


def chart_of(notation):
    tab = Tab().tap("Dice tray")
    [name] = [each.attributes["name"] for each in tab.front.css("input[type=text]")]
    return tab.type({name: notation}).front.css_first(".chart"), tab.shown


def test_up_to_forty_totals_have_a_bar_each():
    chart, shown = chart_of("d40")
    assert (len(chart.css("i")), "Each bar" in shown) == (40, False)


@pytest.mark.parametrize(("notation", "first"), [("d100", "1 to 5"), ("3d6!", "3 to ")])
def test_merged_bars_are_labelled_with_the_totals_that_they_hold(notation, first):
    chart, shown = chart_of(notation)
    assert f"totals together: the first is {first}" in shown
    starts = re.findall(r"[.,] (\d+)(?: to \d+)?:", chart.attributes["aria-label"])
    labels = [each.text() for each in chart.css("b")]
    assert all(label in ("", start) for label, start in zip(labels, starts, strict=True))
    assert labels[0] == first.split()[0]
