"""The README's examples run, and the docs' links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from wherewithal.cli import main

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_python_example_gives_what_it_shows():
    failed, attempted = doctest.testfile(str(PAGES[0]), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 4)


def test_the_command_prints_what_it_shows(capsys):
    command, printed = re.search(r"\$ wherewithal (.*?)\n(.*?)```", README, re.DOTALL).groups()
    main(shlex.split(command))
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_listed_and_its_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).is_file()] == []
    assert page == PAGES[0] or f"({page.relative_to(ROOT).as_posix()})" in README


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_section_names_one_of_its_pages_headings(page):
    links = re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text("utf-8"))
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links
        if anchor not in anchors(page.parent / (file or page.name))
    ]
    assert broken == []
