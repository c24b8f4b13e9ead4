"""Hypothesis strategies drawn from the rules' own annotations, so a new command is played too."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from inspect import Parameter, getclosurevars
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from hypothesis import strategies as st

from wherewithal.schema import InvalidError, checker

# Few, so that commands often name something that is really there.
NAMES = [
    "Move",
    "move",
    "Slash",
    "Archery",
    "Fatigue",
    "Optic implant",
    "Keep the ford open",
    "Zoë 🚀",
]
NUMBERS = [0, 1, 2, 3, 1, 2, 4, 5, 7, 12, -1, -4, 20, 99, 9_999, -9_999]


def _accepts(kind, value):
    try:
        checker(kind)(value)
    except InvalidError:
        return False
    return True


def _record(cls):
    kinds = {field.name: values(field.type) for field in fields(cls)}
    needed = [f.name for f in fields(cls) if f.default is f.default_factory is MISSING]
    return st.fixed_dictionaries({name: kinds.pop(name) for name in needed}, optional=kinds)


def _typed_dict(cls):
    kinds = {key: values(kind) for key, kind in get_type_hints(cls, include_extras=True).items()}
    needed = [key for key in kinds if key in cls.__required_keys__]
    return st.fixed_dictionaries({key: kinds.pop(key) for key in needed}, optional=kinds)


def some_fields(*classes):
    entries = [
        st.tuples(st.just(field.name), values(field.type))
        for cls in classes
        for field in fields(cls)
    ]
    return st.lists(st.one_of(entries), max_size=3).map(dict)


def values(kind):
    """JSON that mostly fits an annotation."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated and arguments[0] is int:
        return st.sampled_from([number for number in NUMBERS if _accepts(kind, number)])
    if origin is Annotated and arguments[0] == Mapping[str, Any]:
        # Checked by `fields_of(cls)`.
        return some_fields(getclosurevars(arguments[1]).nonlocals["cls"])
    if origin in (Annotated, NotRequired):
        return values(arguments[0])
    if origin is Literal:
        return st.sampled_from(arguments)
    if origin in (Union, UnionType):
        return st.one_of([values(each) for each in arguments])
    if origin is tuple:
        return st.lists(values(arguments[0]), max_size=3)
    if origin is Mapping:
        return st.dictionaries(values(arguments[0]), values(arguments[1]), max_size=3)
    if is_dataclass(kind):
        return _record(kind)
    if is_typeddict(kind):
        return _typed_dict(kind)
    if kind is int:
        return st.sampled_from(NUMBERS)
    return {str: st.sampled_from(NAMES), bool: st.booleans(), NoneType: st.none()}[kind]


def _step(name, function):
    needed, optional = {"do": st.just(name)}, {}
    for key in function.arguments.checks:
        parameter = function.arguments.signature.parameters[key]
        place = needed if parameter.default is Parameter.empty else optional
        place[key] = values(parameter.annotation)
    return st.fixed_dictionaries(needed, optional=optional)


@cache
def steps(commands, only=None):
    """Any well-formed step of these commands, or of the one named."""

    def is_well_formed(step):
        try:
            commands.read(step)
        except InvalidError:
            return False
        return True

    each = [
        _step(name, function) for name, function in commands.by_name.items() if only in (None, name)
    ]
    return st.one_of(each).filter(is_well_formed)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([*NAMES, *NUMBERS, "", "\ud800", "x" * 2_000, 10**400]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
