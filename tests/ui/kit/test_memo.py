import htpy as h
from markupsafe import Markup

from wherewithal.text.words import Phrase
from wherewithal.ui.kit.memo import html, remembered


def test_our_walk_writes_what_htpys_does():
    leaves = ["<a> & 'b'", Phrase("<"), Markup("<br>"), 0, 7, None, True, False, "", lambda: "<"]
    node = h.div(".a", title='"')[[leaves, (h.input(value="<"), h.i)], h.fragment[h.b[leaves]]]
    assert html(node) == str(node)
    assert html(h.html[node]) == str(h.html[node])


def test_a_view_is_drawn_again_only_for_new_inputs():
    drawn = []

    @remembered()
    def panel(values):
        drawn.append(values["hp"])
        return h.b[values["hp"]]

    assert [panel({"hp": hp}) for hp in (1, 2, 1)] == ["<b>1</b>", "<b>2</b>", "<b>1</b>"]
    assert drawn == [1, 2]
