"""Right-to-left names and overrides stay inside their own names."""

import pytest

from driver import SAVE, Tab, with_characters
from wherewithal.engine.table_commands import characters
from wherewithal.text.directions import in_html, in_text
from wherewithal.ui.kit.taps import do

SARAH, DAVID, OVERRIDE, MARK = "שרה בת-לוי", "داود", "\u202e", "\u200e"


@pytest.mark.parametrize(
    ("drawn", "shown"),
    [
        ("<p>Zoë 3 → 2</p>", None),
        (f'<h1 dir="auto">{SARAH} 2</h1>', None),
        (f'<p class="prose" dir="auto">{SARAH} 3 HP</p>', None),
        (f'<textarea name="a">{OVERRIDE}{SARAH} 3</textarea><input value="{OVERRIDE}">', None),
        (f"<p>A{OVERRIDE}da 12</p>", "<p>Ada 12</p>"),
        (f"<option>{DAVID} d6</option>", f"<option>{MARK}{DAVID}{MARK} d6</option>"),
        (
            f"<b>{SARAH} 3, {DAVID} 5 Marks</b>",
            f'<b><bdi dir="ltr"><bdi>{SARAH}</bdi> 3, <bdi>{DAVID}</bdi> 5 Marks</bdi></b>',
        ),
        (
            f"<p>: {SARAH}, 3 &amp; {DAVID}. </p>",
            f'<p><bdi dir="ltr">: <bdi>{SARAH}, 3 &amp; {DAVID}.</bdi> </bdi></p>',
        ),
    ],
)
def test_a_name_is_isolated_in_our_sentences_and_left_alone_in_the_players_own(drawn, shown):
    assert in_html(drawn) == (shown or drawn)


def test_plain_text_is_marked_only_where_it_needs_to_be():
    assert in_text("Дез 3 → 2") == "Дез 3 → 2"
    assert in_text(f"{OVERRIDE}{SARAH}: 3 → 2") == f"{MARK}{SARAH}{MARK}: 3 → 2"


def test_an_override_reaches_neither_a_card_nor_the_log_nor_an_export_and_stays_stored():
    tab = with_characters("table", Ada=("meteor", {}))
    tab.tap(do(characters.rename, "Ada", name := f"{OVERRIDE}{SARAH}"))
    assert OVERRIDE not in tab.tap(SAVE, who="Ada").shown
    exported = tab.tap("Whole log", "Export as Markdown").host.files[-1]
    assert (OVERRIDE in exported, f"{MARK}{SARAH}{MARK}: " in exported) == (False, True)
    assert Tab("character=Ada", tab.store).record.value.name == name
