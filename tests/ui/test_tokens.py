"""Style sheets take their spacing, type and colour from static/css/tokens.css and the skins."""

import re

import pytest

from paths import ROOT

TOKENS = (ROOT / "static/css/tokens.css").read_text("utf-8")
# These two style other people's pages, where there are no tokens.
OUTSIDE = {"wiki.css", "prose.css"}
SHEETS = [
    path
    for pattern in ("static/css/*.css", "pyapp/wherewithal/games/*/ui/*.css")
    for path in sorted(ROOT.glob(pattern))
    if path.name not in OUTSIDE
]
LARGEST_SPACE = max(map(int, re.findall(r"--space-\d: (\d+)px", TOKENS)))
TYPE_SCALE = {"1", *re.findall(r"--text-\w+: ([\d.]+)em", TOKENS)}


def is_literal(name, value):
    """A hairline is no spacing, and nor is room that is kept for something larger."""
    if re.match("padding|margin|(row-|column-)?gap", name):
        return any(1 < float(size) <= LARGEST_SPACE for size in re.findall(r"([\d.]+)px", value))
    if name in ("font", "font-size"):
        size = value.partition("/")[0]
        # A token is a share of its parent's size. A share of another base keeps to the same scale.
        factors = re.findall(r"--heading-size, 1em\) \* ([\d.]+)", size)
        factors += re.findall(r"([\d.]+)rem", size)
        return bool({*re.findall(r"([\d.]+)em", size)} - {"1"} or {*factors} - TYPE_SCALE)
    return not name.startswith("--") and bool(re.search(r"#[\da-f]{3,8}\b|rgb\(|hsl\(", value))


def literals(styles):
    found = re.findall(r"([\w-]+): ([^;{}]+);", re.sub(r"(?s)/\*.*?\*/", "", styles))
    return [f"{name}: {value}" for name, value in found if is_literal(name, value)]


def test_no_style_sheet_has_a_space_a_text_size_or_a_colour_of_its_own():
    assert len(SHEETS) > 20
    found = [(path.name, each) for path in SHEETS for each in literals(path.read_text("utf-8"))]
    assert found == []


def test_every_token_that_is_used_exists():
    styles = "".join(path.read_text("utf-8") for path in SHEETS)
    used = set(re.findall(r"var\((--(?:space|text)-\w+)", styles))
    assert used == set(re.findall(r"(--(?:space|text)-\w+):", TOKENS))


@pytest.mark.parametrize(
    "declaration",
    [
        "gap: 7px",
        "margin: 0 -8px",
        "font-size: 0.9em",
        "font-size: 0.9rem",
        "font: 700 calc(var(--heading-size, 1em) * 1.3) / 1 serif",
        "color: #fff",
        "background: rgb(0 0 0 / 0.5)",
    ],
)
def test_the_check_sees_each_kind_of_literal(declaration):
    allowed = "padding: 1px var(--space-2) 70px; --own: #fff; font-size: 1em;"
    assert literals(f"a {{ {allowed} {declaration}; }}") == [declaration]
