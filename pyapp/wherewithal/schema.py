"""Values checked against their annotations, so that a sheet cannot be made out of range.

JSON becomes dataclasses by the same path, and every error names its place.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

T = TypeVar("T")
Check = Callable[[Any], Any]
Json = dict[str, Any]

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], "?")


class InvalidError(ValueError):
    """A value is malformed. `place` is its path, such as `items[2].zone`."""

    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.place = place

    def inside(self, key: str | int) -> "InvalidError":
        head = f"[{key}]" if isinstance(key, int) else printable(key)
        joint = "." if self.place and not self.place.startswith("[") else ""
        return InvalidError(self.problem, head + joint + self.place)


def printable(text: str) -> str:
    """A stranger's text, short and safe to print in a message."""
    start = text[:40].encode(errors="replace").decode().translate(_CONTROLS)
    return start + ("…" if len(text) > 40 else "")


def shown(value: object) -> str:
    if isinstance(value, str):
        return f'"{printable(value)}"'
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "a number that large" if abs(value) >= 10**20 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"


def at(key: str | int, check: Callable[[Any], T], value: object) -> T:
    """Run `check` on the value found under `key`."""
    try:
        return check(value)
    except InvalidError as error:
        raise error.inside(key) from None


def between(low: int, high: int) -> Check:
    def check(value: int) -> int:
        if not low <= value <= high:
            raise InvalidError(f"must be from {low} to {high}, not {shown(value)}")
        return value

    return check


def at_most(limit: int, things: str = "entries") -> Check:
    def check(value: Any) -> Any:
        if isinstance(value, str | list | tuple | dict) and len(value) > limit:
            raise InvalidError(f"has {len(value):,} {things}; the limit is {limit:,}")
        return value

    # Sizes are checked first, so that a huge list is refused before it is walked.
    check.__dict__["first"] = True
    return check


def fields_of(cls: type) -> Check:
    """Accepts new values for some of a dataclass's fields."""
    return lambda values: check_keys(_checks(cls), values)


def _filled(text: str) -> str:
    if not text.strip():
        raise InvalidError("must not be blank")
    return text.strip()


Name = Annotated[str, at_most(120, "characters"), _filled]
Line = Annotated[str, at_most(1_000, "characters")]
Notes = Annotated[str, at_most(20_000, "characters")]


def _whole(value: object) -> int:
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    raise InvalidError(f"must be a whole number, not {shown(value)}")


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidError(f"must be true or false, not {shown(value)}")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidError(f"must be text, not {shown(value)}")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidError("holds half of a Unicode character") from None
    return value


def as_object(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InvalidError(f"must be an object, not {shown(value)}")
    return value


def _one_of(options: tuple[object, ...]) -> Check:
    def check(value: object) -> object:
        if isinstance(value, bool) or value not in options:
            listed = ", ".join(map(str, options))
            raise InvalidError(f"must be one of {listed}, not {shown(value)}")
        return options[options.index(value)]

    return check


def _either(kinds: tuple[object, ...]) -> Check:
    optional = NoneType in kinds
    kinds = tuple(kind for kind in kinds if kind is not NoneType)
    if all(get_origin(kind) is Literal for kind in kinds):
        checks = [_one_of(tuple(option for kind in kinds for option in get_args(kind)))]
    else:
        checks = [checker(kind) for kind in kinds]

    def check(value: object) -> object:
        if value is None and optional:
            return None
        errors = []
        for each in checks:
            try:
                return each(value)
            except InvalidError as error:
                errors.append(error)
        # Our unions are a number or else text: complain about the one that was meant.
        raise errors[-1 if isinstance(value, str) else 0]

    return check


def _list_of(each: Check) -> Check:
    def check(values: object) -> tuple[object, ...]:
        if not isinstance(values, list | tuple):
            raise InvalidError(f"must be a list, not {shown(values)}")
        return tuple([at(index, each, value) for index, value in enumerate(values)])

    return check


def _row_of(cls: Any) -> Check:
    """A NamedTuple, which JSON holds as a list."""
    columns = [checker(kind) for kind in cls.__annotations__.values()]

    def check(values: object) -> object:
        if not isinstance(values, list | tuple) or len(values) != len(columns):
            raise InvalidError(f"must be a list of {', '.join(cls._fields)}")
        return cls(*[at(index, columns[index], value) for index, value in enumerate(values)])

    return check


def _map_of(keys: Check, each: Check) -> Check:
    return lambda values: {
        at(str(key), keys, key): at(str(key), each, value)
        for key, value in as_object(values).items()
    }


def _in_turn(checks: list[Check]) -> Check:
    def check(value: object) -> object:
        for step in checks:
            value = step(value)
        return value

    return check


def checker(kind: Any) -> Check:
    """The function that checks and converts a value of an annotated type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        early = [rule for rule in arguments[1:] if hasattr(rule, "first")]
        late = [rule for rule in arguments[1:] if rule not in early]
        return _in_turn([*early, checker(arguments[0]), *late])
    if origin is Literal:
        return _one_of(arguments)
    if origin in (Union, UnionType):
        return _either(arguments)
    if origin is tuple:
        return _list_of(checker(arguments[0]))
    if origin in (Mapping, dict):
        return _map_of(checker(arguments[0]), checker(arguments[1]))
    if hasattr(kind, "_fields"):
        return _row_of(kind)
    if is_dataclass(kind):
        return lambda value: load(cast(type, kind), value)
    plain: dict[object, Check] = {int: _whole, bool: _flag, str: _text, Any: lambda value: value}
    return plain[kind]


def check_keys(checks: Mapping[str, Check], values: Mapping[str, Any]) -> Json:
    _refuse_unknown(checks, values)
    return {key: at(key, checks[key], value) for key, value in values.items()}


def _refuse_unknown(known: Mapping[str, Check], values: Mapping[str, Any]) -> None:
    for key in values:
        if key not in known:
            expected = ", ".join(known) or "none"
            raise InvalidError(f"is not known here (known: {expected})", printable(str(key)))


@cache
def _checks(cls: Any) -> dict[str, Check]:
    return {field.name: checker(field.type) for field in fields(cls)}


@cache
def _defaults(cls: Any) -> Json:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(cls)
    }


# The default of a field whose value follows from other fields, such as `hp_max`.
AUTO: Any = object()


class Checked:
    """Base of frozen dataclasses whose fields are checked, and read from JSON, when made."""

    # Properties that are written with the fields, and ignored when read back.
    derived: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        values = self.__dict__
        for name, check in _checks(cast(type, type(self))).items():
            if values[name] is not AUTO:
                values[name] = at(name, check, values[name])
        self.settle()

    def settle(self) -> None:
        """Fill in the `AUTO` fields, and check what ties one field to another."""

    def fill(self, **values: object) -> None:
        """Set frozen fields. Only for `settle`."""
        self.__dict__.update(values)


def load(cls: type[T], data: object) -> T:
    """Make a `Checked` dataclass from JSON."""
    if isinstance(data, cls):
        return data
    ignored = getattr(cls, "derived", ())
    values = {key: value for key, value in as_object(data).items() if key not in ignored}
    _refuse_unknown(_checks(cast(type, cls)), values)
    for name, default in _defaults(cast(type, cls)).items():
        if default is MISSING and name not in values:
            raise InvalidError("is missing", name)
    return cls(**values)


def dump(value: Any, *, brief: bool = False) -> Any:
    """A value as JSON. `brief` leaves out derived values and those at their default."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Checked):
        defaults = _defaults(cast(type, type(value)))
        if brief:
            names = [name for name in defaults if getattr(value, name) != defaults[name]]
        else:
            names = [*defaults, *value.derived]
        return {name: dump(getattr(value, name), brief=brief) for name in names}
    if isinstance(value, dict):
        return {key: dump(each, brief=brief) for key, each in value.items()}
    return [dump(each, brief=brief) for each in value]
