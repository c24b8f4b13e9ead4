"""Dataclasses whose annotations are checked, so that a sheet cannot be made out of range.

The same checks load JSON, and every error names the path of the bad value.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NotRequired,
    Required,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    is_typeddict,
)

from wherewithal.text import problems
from wherewithal.text.problems import printable as printable
from wherewithal.text.problems import shown as shown
from wherewithal.text.words import WordedError, capitalised

T = TypeVar("T")
Check = Callable[[Any], Any]
Json = dict[str, Any]


class InvalidError(WordedError, ValueError):
    """A value is malformed. `place` is its path, such as `items[2].name`."""

    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.place = place
        # The same path as keys and indexes, outermost first.
        self.path: tuple[str | int, ...] = ()
        # Players' names for fields, collected from the classes that hold the bad value.
        self.field_labels: Mapping[str, str] = {}

    @property
    def wording(self) -> str:
        return self.problem

    def inside(self, key: str | int) -> "InvalidError":
        """The same error, with `key` put at the start of its path."""
        head = f"[{key}]" if isinstance(key, int) else printable(key)
        joint = "." if self.place and not self.place.startswith("[") else ""
        outer = InvalidError(self.problem, head + joint + self.place)
        outer.field_labels, outer.path = self.field_labels, (key, *self.path)
        return outer

    def subject(self, label: str = "") -> str:
        return problems.subject(self.place, label, self.field_labels)

    def for_player(self, label: str = "") -> str:
        """A sentence, without its full stop. `label` is what the player calls the field."""
        return capitalised(problems.clause(self.problem, self.subject(label)))


def at(key: str | int, check: Callable[[Any], T], value: object) -> T:
    """Run `check` on the value found under `key`."""
    try:
        return check(value)
    except InvalidError as error:
        raise error.inside(key) from None


def between(low: int, high: int) -> Check:
    def check(value: int) -> int:
        if not low <= value <= high:
            raise InvalidError(problems.out_of_range(low, high, value))
        return value

    return check


def at_most(limit: int, things: str = "entries") -> Check:
    def check(value: Any) -> Any:
        if isinstance(value, str | bytes | list | tuple | dict) and len(value) > limit:
            raise InvalidError(problems.too_many(len(value), things, limit))
        return value

    # Sizes are checked first, so that a huge list is refused before it is walked.
    check.__dict__["first"] = True
    return check


def not_empty(values: T) -> T:
    if not values:
        raise InvalidError(problems.empty())
    return values


def fields_of(cls: type) -> Check:
    """Accepts new values for some of a dataclass's fields."""

    def check(values: Mapping[str, Any]) -> Json:
        try:
            return check_keys(_checks(cls), values)
        except InvalidError as error:
            _label(error, cls)
            raise

    return check


def _label(error: InvalidError, cls: type) -> None:
    error.field_labels = {**getattr(cls, "field_labels", {}), **error.field_labels}


def _not_blank(text: str) -> str:
    if not text.strip():
        raise InvalidError(problems.blank())
    return text.strip()


Name = Annotated[str, at_most(120, "characters"), _not_blank]
Line = Annotated[str, at_most(1_000, "characters")]
Notes = Annotated[str, at_most(20_000, "characters")]


def _integer(value: object) -> int:
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    raise InvalidError(problems.not_whole(value))


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidError(problems.not_a_flag(value))
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidError(problems.not_text(value))
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidError(problems.half_a_character()) from None
    return value


def _bytes(value: object) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise InvalidError(problems.not_bytes(value))
    return bytes(value)


def as_object(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InvalidError(problems.not_an_object(value))
    return value


def _one_of(options: tuple[object, ...]) -> Check:
    def check(value: object) -> object:
        if isinstance(value, bool) or value not in options:
            raise InvalidError(problems.not_one_of(options, value))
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
        # Our unions list a number first and text last. This reports the one that was probably
        # meant.
        raise errors[-1 if isinstance(value, str) else 0]

    return check


def _list_of(each: Check) -> Check:
    def check(values: object) -> tuple[object, ...]:
        if not isinstance(values, list | tuple):
            raise InvalidError(problems.not_a_list(values))
        return tuple([at(index, each, value) for index, value in enumerate(values)])

    return check


def _columns(columns: list[Check], fewest: int, problem: str) -> Check:
    def check(values: object) -> tuple[object, ...]:
        if not isinstance(values, list | tuple) or not fewest <= len(values) <= len(columns):
            raise InvalidError(problem)
        return tuple([at(index, columns[index], value) for index, value in enumerate(values)])

    return check


def _row_of(cls: Any) -> Check:
    """A NamedTuple, which JSON holds as a list. Last columns with defaults may be left out."""
    columns = [checker(kind) for kind in cls.__annotations__.values()]
    fewest = len(columns) - len(cls._field_defaults)
    check = _columns(columns, fewest, problems.not_a_row(cls._fields))
    return lambda values: cls(*check(values))


def _keys_of(cls: Any) -> Check:
    """A TypedDict."""
    checks = {key: checker(kind) for key, kind in cls.__annotations__.items()}

    def check(values: object) -> Json:
        checked = check_keys(checks, as_object(values))
        for key in checks:
            if key in cls.__required_keys__ and key not in checked:
                raise InvalidError(problems.missing(), key)
        return checked

    return check


def _map_of(keys: Check, each: Check) -> Check:
    return lambda values: {
        at(str(key), keys, key): at(str(key), each, value)
        for key, value in as_object(values).items()
    }


def _chained(checks: list[Check]) -> Check:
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
        return _chained([*early, checker(arguments[0]), *late])
    if origin is Literal:
        return _one_of(arguments)
    if origin in (Union, UnionType):
        return _either(arguments)
    if origin in (Required, NotRequired):
        return checker(arguments[0])
    if origin is tuple and arguments[-1] is ...:
        return _list_of(checker(arguments[0]))
    if origin is tuple:
        length = len(arguments)
        return _columns(list(map(checker, arguments)), length, problems.wrong_length(length))
    if is_typeddict(kind):
        return _keys_of(kind)
    if origin in (Mapping, dict):
        return _map_of(checker(arguments[0]), checker(arguments[1]))
    if hasattr(kind, "_fields"):
        return _row_of(kind)
    if is_dataclass(kind):
        return lambda value: load(cast(type, kind), value)
    plain: dict[object, Check] = {
        int: _integer,
        bool: _flag,
        str: _text,
        bytes: _bytes,
        Any: lambda value: value,
    }
    return plain[kind]


def check_keys(checks: Mapping[str, Check], values: Mapping[str, Any]) -> Json:
    _refuse_unknown(checks, values)
    return {key: at(key, checks[key], value) for key, value in values.items()}


def _refuse_unknown(known: Mapping[str, Check], values: Mapping[str, Any]) -> None:
    for key in values:
        if key not in known:
            raise InvalidError(problems.unknown_key(tuple(known))).inside(str(key))


@cache
def _checks(cls: Any) -> dict[str, Check]:
    return {field.name: checker(field.type) for field in fields(cls)}


@cache
def _defaults(cls: Any) -> Json:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(cls)
    }


# The default of a field whose value follows from other fields.
AUTO: Any = object()


class Checked:
    """Base of frozen dataclasses whose fields are checked, and converted from JSON, when made."""

    # Properties that are written with the fields, and ignored when read back.
    derived: tuple[str, ...] = ()
    # What players call a field, where that is not just its name with spaces.
    field_labels: ClassVar[Mapping[str, str]] = {}
    # The fields that everyone may see, and those that only the character's player may. Any other
    # field is the GM's: see `engine/visibility.py`.
    public: ClassVar[tuple[str, ...]] = ()
    player_only: ClassVar[tuple[str, ...]] = ()
    # Numbers, or mappings of numbers, that play adds to and takes from. Undo moves them back by
    # the same amount, whatever else has happened to them.
    counters: ClassVar[tuple[str, ...]] = ()
    # Fields that only say where a list's entry is kept, such as its slot. Its owner fills them in.
    placement: ClassVar[tuple[str, ...]] = ()
    # Fields that only the app uses. A script's output has them only if they hold something.
    omitted_by_default: ClassVar[tuple[str, ...]] = ()
    # Fields that hold JSON already, and are too large to walk at every tap.
    plain_json: ClassVar[tuple[str, ...]] = ()

    def hidden_fields(self) -> tuple[str, ...]:
        """Public fields that this one value keeps for the GM."""
        return ()

    def blank_part(self, name: str, key: str) -> object:
        """For a mapping field that leaves blank values out: the blank one for this key."""
        return None

    def __post_init__(self) -> None:
        values = self.__dict__
        try:
            for name, check in _checks(cast(type, type(self))).items():
                if values[name] is not AUTO:
                    values[name] = at(name, check, values[name])
            self.validate()
        except InvalidError as error:
            _label(error, type(self))
            raise

    def validate(self) -> None:
        """Validates fields against each other, and fills in `AUTO` ones. Subclasses override it."""

    def fill(self, **values: object) -> None:
        """Set frozen fields. Only for `validate`."""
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
            raise InvalidError(problems.missing(), name)
    return cls(**values)


def dump(value: Any, *, brief: bool = False) -> Any:
    """A value as JSON. `brief` leaves out derived values and those at their default."""
    if isinstance(value, str):
        return str(value)
    if value is None or isinstance(value, int | float | bytes):
        return value
    if isinstance(value, Checked):
        return _dump_fields(value, brief=brief)
    if isinstance(value, Mapping):
        return {dump(key): dump(each, brief=brief) for key, each in value.items()}
    if brief and hasattr(value, "_field_defaults"):
        value = _without_last_defaults(value)
    return [dump(each, brief=brief) for each in value]


def field_names(cls: type) -> list[str]:
    return list(_defaults(cls))


def default_of(cls: type, name: str) -> object:
    """None for a field that has no fixed default."""
    default = _defaults(cls)[name]
    return None if default is MISSING or default is AUTO else default


def non_default_fields(value: Checked) -> list[str]:
    defaults = _defaults(cast(type, type(value)))
    return [name for name, default in defaults.items() if getattr(value, name) != default]


def _dump_fields(value: Checked, *, brief: bool) -> Json:
    names = non_default_fields(value)
    if not brief:
        omitted = set(value.omitted_by_default) - set(names)
        names = [
            name for name in (*field_names(type(value)), *value.derived) if name not in omitted
        ]
    data = {}
    for name in names:
        part = getattr(value, name)
        data[name] = part if name in value.plain_json else dump(part, brief=brief)
    return data


def _without_last_defaults(row: Any) -> Any:
    length = len(row)
    while length and row[length - 1] == row._field_defaults.get(row._fields[length - 1], MISSING):
        length -= 1
    return row[:length]
