"""Checked values, and reading JSON from outside."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

import pytest

from wherewithal.schema import (
    Checked,
    InvalidError,
    Name,
    at,
    at_most,
    between,
    checker,
    dump,
    fields_of,
    load,
)
from wherewithal.text import problems
from wherewithal.text.json_text import MAX_NESTING, read_json


@dataclass(frozen=True)
class Coin(Checked):
    name: Name
    worth: Annotated[int, between(1, 9)] = 1


@dataclass(frozen=True)
class Purse(Checked):
    coins: Annotated[tuple[Coin, ...], at_most(3)] = ()
    tag: Annotated[int, between(0, 9)] | Name | None = None
    size: Literal[1, 2] = 1
    shut: bool = False

    derived = ("total",)

    @property
    def total(self):
        return sum(coin.worth for coin in self.coins)


def test_json_becomes_frozen_values_with_names_trimmed_and_whole_floats_taken():
    assert load(Purse, {"coins": [{"name": " Penny ", "worth": 2.0}]}) == Purse((Coin("Penny", 2),))


def test_a_value_made_or_changed_in_python_is_checked_too():
    with pytest.raises(InvalidError, match="worth: must be from 1 to 9, not 10"):
        replace(Coin("Penny"), worth=10)


def test_a_full_dump_has_derived_fields_and_a_brief_one_only_what_differs():
    purse = Purse((Coin("Penny"),), shut=True)
    assert dump(purse)["total"] == 1
    assert dump(purse, brief=True) == {"coins": [{"name": "Penny"}], "shut": True}
    assert load(Purse, dump(purse)) == load(Purse, dump(purse, brief=True)) == purse


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"coins": [{"name": "a"}, {}]}, "coins[1].name: is missing"),
        ({"coins": [{"name": " "}]}, "coins[0].name: must not be blank"),
        ({"coins": [{"name": "\ud800"}]}, "coins[0].name: holds half of a Unicode character"),
        (
            {"coins": [{"name": "a", "worth": 1.5}]},
            "coins[0].worth: must be a whole number, not 1.5",
        ),
        ({"coins": "abc"}, 'coins: must be a list, not "abc"'),
        ({"coins": [None] * 4}, "coins: has 4 entries; the limit is 3"),
        ({"tag": -1}, "tag: must be from 0 to 9, not -1"),
        ({"tag": 10**5000}, "tag: must be from 0 to 9, not a number that large"),
        ({"tag": "x" * 121}, "tag: has 121 characters; the limit is 120"),
        ({"size": True}, "size: must be one of 1, 2, not true"),
        ({"shut": 1}, "shut: must be true or false, not 1"),
        ({"\x1b[2J\n": 1}, "?[2J?: is not known here (known: coins, tag, size, shut)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_place_and_the_problem(data, message):
    with pytest.raises(InvalidError) as caught:
        load(Purse, data)
    assert str(caught.value) == message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_json_reads_the_same_however_an_editor_saved_it(encoding):
    value = {"name": 'Zoë’s "Ünit" 🚀'}
    text = json.dumps(value, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert read_json(text.encode(encoding)) == value


def test_text_that_still_has_its_byte_order_mark_is_read():
    assert read_json("\ufeff[1]") == [1]


def test_nesting_is_allowed_up_to_the_limit_and_brackets_in_text_do_not_count():
    value = ["\\", '"' + "[" * 99]
    for _ in range(MAX_NESTING - 1):
        value = [value]
    assert read_json(json.dumps(value)) == value
    with pytest.raises(InvalidError, match="nested too deeply"):
        read_json(json.dumps([value]))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b'{\n"a": 1,,}', "line 2, column 8"),
        ('"Zoë"'.encode("cp1252"), "save it as UTF-8"),
        (b"9" * 5_000, "too many digits"),
        (b"[" * 9_000, "nested too deeply"),
        (b" " * 10_001, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_json_is_refused_with_the_cause(source, reason):
    with pytest.raises(InvalidError, match=reason):
        read_json(source, limit=10_000)


def test_a_file_of_countless_values_is_refused_before_it_is_parsed():
    # Left unclosed, so that parsing it would give another error.
    with pytest.raises(InvalidError, match="too many values: the limit is 2,000,000"):
        read_json(b"[" + b"[]," * 1_000_000)


class Tally(NamedTuple):
    name: str
    count: int = 0
    note: str = ""


class Order(TypedDict):
    size: Annotated[int, between(1, 3)]
    note: NotRequired[Name]


@pytest.mark.parametrize("row", [["a"], ["a", 2], ["a", 0, "b"]])
def test_a_row_may_leave_out_its_last_defaults_and_a_brief_dump_does(row):
    tally = checker(Tally)(row)
    assert tally == Tally(*row)
    assert (dump(tally, brief=True), dump(tally)) == (row, list(tally))


@pytest.mark.parametrize(
    ("kind", "value", "checked"),
    [
        (Mapping[str, Any], {"a": [1.5, None]}, {"a": [1.5, None]}),
        (dict[str, Any], MappingProxyType({"a": 1}), {"a": 1}),
        (bytes, b"\xff", b"\xff"),
        (tuple[int, str], [1.0, "a"], (1, "a")),
        (Order, {"size": 2}, {"size": 2}),
        (Order, {"size": 2, "note": " a "}, {"size": 2, "note": "a"}),
    ],
)
def test_each_kind_of_annotation_takes_what_fits(kind, value, checked):
    assert checker(kind)(value) == checked


@pytest.mark.parametrize(
    ("kind", "value", "problem", "place"),
    [
        (Tally, [], "not_a_row", ""),
        (Tally, ["a", 1, "b", 2], "not_a_row", ""),
        (Mapping[str, Any], [], "not_an_object", ""),
        (bytes, "a", "not_bytes", ""),
        (Annotated[bytes, at_most(1)], b"ab", "too_many", ""),
        (tuple[int, int], [1], "wrong_length", ""),
        (tuple[int, int], [1, "a"], "not_whole", "[1]"),
        (Order, {}, "missing", "size"),
        (Order, {"size": 4}, "out_of_range", "size"),
        (Order, {"size": 1, "colour": 1}, "unknown_key", "colour"),
    ],
)
def test_each_kind_of_annotation_refuses_what_does_not(kind, value, problem, place):
    with pytest.raises(InvalidError) as caught:
        checker(kind)(value)
    assert (caught.value.kind, caught.value.place) == (problem, place)


def test_any_mapping_is_dumped_as_an_object():
    assert dump(MappingProxyType({"a": (Coin("b"), 1.5)}), brief=True) == {
        "a": [{"name": "b"}, 1.5]
    }


LONG = problems.too_many(130, "characters", 120)


@pytest.mark.parametrize(
    ("problem", "place", "label", "sentence"),
    [
        (LONG, "values.items[4]", "", "Items, line 5, has 130 characters; the limit is 120"),
        (LONG, "values.items[4]", "Gear", "Gear, line 5, has 130 characters; the limit is 120"),
        (problems.blank(), "coins[0].mint_name", "", "Mint name must not be blank"),
        (problems.missing(), "towns.St. Ives", "", "St. Ives is missing"),
        (problems.missing(), "", "", "It is missing"),
        (problems.not_unicode(), "file", "File", "It is not Unicode text; save it as UTF-8"),
        ("is odd", "size", "", "Size: is odd"),
    ],
)
def test_an_error_is_put_in_a_players_words(problem, place, label, sentence):
    assert InvalidError(problem, place).for_player(label) == sentence


def test_a_class_supplies_the_labels_of_its_fields():
    @dataclass(frozen=True)
    class Battery(Checked):
        mah_max: int = 0

        field_labels = MappingProxyType({"mah": "Charge"})

    for check in (lambda data: load(Battery, data), fields_of(Battery)):
        with pytest.raises(InvalidError) as caught:
            at("values", check, {"mah_max": None})
        assert caught.value.for_player() == "Charge maximum must be a whole number, not null"
