"""A stored shape may gain a field with a default. Any other change needs a new format.

To freeze the shapes of a new format:
PYTHONPATH=pyapp:tests python -m store.test_shapes > tests/samples/format-N/shapes.json
"""

import json
from dataclasses import MISSING, dataclass, fields, is_dataclass
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest

from paths import TESTS
from wherewithal.books.entry import Entry as BookEntry
from wherewithal.engine.catalogue import making_rules, party_rules
from wherewithal.engine.log import Entry
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.reducer import Move
from wherewithal.games import TITLES, rules
from wherewithal.schema import AUTO, dump
from wherewithal.store.formats import FORMAT
from wherewithal.sync import protocol, state


def roots():
    """By names that do not change when a class is moved or renamed."""
    found = {
        "character": Character,
        "campaign": Campaign,
        "entry": Entry,
        "move": Move,
        "book": BookEntry,
        "seat": state.Seat,
        "membership": state.Membership,
        "owner": state.Owner,
        "table update": protocol.TableUpdate,
        "player report": protocol.PlayerReport,
    }
    for game in TITLES:
        found |= {f"{game} sheet": rules(game).sheet, f"{game} shared": party_rules(game).campaign}
        if rules(game).has_making:
            found[f"{game} draft"] = making_rules(game).draft
    return found


def shape_of(kind, known):
    """`known` has the names of the roots, whose shapes are given once."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return shape_of(arguments[0], known)
    if origin is Literal:
        return sorted(map(str, arguments))
    if origin:
        parts = [shape_of(each, known) for each in arguments if each is not ...]
        return ["or" if origin in (Union, UnionType) else origin.__name__, *parts]
    return known[kind] if kind in known else _own_shape(kind, known)


def _own_shape(kind, known):
    if is_dataclass(kind):
        return {each.name: [shape_of(each.type, known), *_default(each)] for each in fields(kind)}
    if hasattr(kind, "_fields"):
        # A named tuple is stored as a list, so its names are free and its order is not.
        return ["row", *(shape_of(each, known) for each in kind.__annotations__.values())]
    return getattr(kind, "__name__", str(kind))


def _default(field):
    if field.default_factory is not MISSING:
        return [dump(field.default_factory(), brief=True)]
    if field.default is AUTO:
        return ["follows from other fields"]
    return [] if field.default is MISSING else [dump(field.default, brief=True)]


def shapes(kinds):
    known = {kind: name for name, kind in kinds.items()}
    return json.loads(json.dumps({name: _own_shape(kind, known) for name, kind in kinds.items()}))


def changes(frozen, now, path=""):
    """The places where what was stored would no longer mean the same."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        needed = [key for key in now.keys() - frozen.keys() if path and len(now[key]) < 2]
        inner = [changes(part, now.get(key), f"{path}/{key}") for key, part in frozen.items()]
        return [*(f"{path}/{key}" for key in needed), *(each for part in inner for each in part)]
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return [each for pair in zip(frozen, now, strict=True) for each in changes(*pair, path)]
    return [] if frozen == now else [path]


def test_no_stored_shape_has_changed_without_a_new_format():
    frozen = json.loads((TESTS / f"samples/format-{FORMAT}/shapes.json").read_bytes())
    assert changes(frozen, shapes(roots())) == []


def sheet_with(**typed):
    defaults = {name: default for name, (_, default) in typed.items() if default is not MISSING}
    annotations = {name: kind for name, (kind, _) in typed.items()}
    cls = type("Sheet", (), {"__annotations__": annotations, **defaults})
    return shapes({"sheet": dataclass(cls, kw_only=True)})


@pytest.mark.parametrize(
    ("now", "changed"),
    [
        ({"zone": (Literal["a"], "a"), "luck": (int, 0)}, []),
        ({"zone": (Literal["a"], "a"), "luck": (int, MISSING)}, ["/sheet/luck"]),
        ({"place": (Literal["a"], "a")}, ["/sheet/zone"]),
        ({"zone": (Literal["a", "b"], "a")}, ["/sheet/zone"]),
        ({"zone": (Literal["a"], None)}, ["/sheet/zone"]),
    ],
)
def test_it_notices_each_kind_of_change(now, changed):
    assert changes(sheet_with(zone=(Literal["a"], "a")), sheet_with(**now)) == changed


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in shapes(roots()).items())
    print("{\n" + ",\n".join(lines) + "\n}")
