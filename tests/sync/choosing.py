"""Random steps, drawn from the games' own catalogues, so that a new command is played too."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from inspect import Parameter
from types import NoneType, UnionType
from typing import (
    Annotated,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    is_typeddict,
)

NUMBERS = [1, 1, 2, 2, 3, 4, 5, 7, 0, -1, -2]


def value_for(kind, random, words):
    """JSON that often fits an annotation. `words` are the texts to choose from."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Annotated, NotRequired, Required):
        return value_for(arguments[0], random, words)
    if origin is Literal:
        return random.choice(arguments)
    if origin in (Union, UnionType):
        return value_for(random.choice(arguments), random, words)
    if origin is tuple:
        return [value_for(arguments[0], random, words) for _ in range(random.randint(1, 2))]
    if origin in (Mapping, dict):
        return {str(value_for(arguments[0], random, words)): value_for(arguments[1], random, words)}
    if is_typeddict(kind):
        wanted = [key for key in kind.__annotations__ if key in kind.__required_keys__]
        wanted += [key for key in kind.__annotations__ if random.random() < 0.4]
        return {key: value_for(kind.__annotations__[key], random, words) for key in wanted}
    if is_dataclass(kind):
        needed = (f for f in fields(kind) if f.default is f.default_factory is MISSING)
        return {each.name: value_for(each.type, random, words) for each in needed}
    if kind is NoneType:
        return None
    return random.choice({int: NUMBERS, bool: [False, True]}.get(kind, words))


def step_for(command, sheet_kind, random, members, things):
    """`members` are ids, and `things` the names on the sheets."""
    step = {"do": command.__name__}
    for key in command.arguments.checks:
        parameter = command.arguments.signature.parameters[key]
        if key == "values":
            # What the app records for itself is in no form.
            typed = [f for f in fields(sheet_kind) if f.name not in sheet_kind.omitted_by_default]
            field = random.choice(typed)
            step[key] = {field.name: value_for(field.type, random, things)}
        elif parameter.default is Parameter.empty or random.random() < 0.5:
            is_role = key == "who" or (key not in ("item", "name") and random.random() < 0.8)
            value = value_for(
                parameter.annotation, random, members if is_role and members else things
            )
            step |= {} if value is None else {key: value}
    return step


def names_in(data):
    if isinstance(data, dict):
        return [name for key, each in data.items() if key != "zone" for name in names_in(each)]
    if isinstance(data, list):
        return [name for each in data for name in names_in(each)]
    return [data] if isinstance(data, str) and data else []
