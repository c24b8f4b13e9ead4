"""Whatever a script holds, it either plays or gets our own error."""

import json

from hypothesis import given
from hypothesis import strategies as st

import wherewithal
from games.strategies import JSON, some_fields, steps
from paths import TESTS
from wherewithal.games import TITLES, rules
from wherewithal.schema import InvalidError
from wherewithal.text.json_text import read_json

FILES = [path.read_bytes() for path in sorted(TESTS.glob("scripts/*.json"))]


def check_plays_or_is_refused(read):
    try:
        script = read()
        printed = json.dumps(wherewithal.run(script), ensure_ascii=False, allow_nan=False)
        assert len(json.loads(printed.encode())) == len(script["steps"])
    except InvalidError as error:
        printed = str(error)
        assert 0 < len(printed.encode()) < 1_000
        assert "\n" not in printed


def places(value):
    """Every container in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@given(st.binary(max_size=60) | st.text('[]{}",:\\ 1e-', max_size=60).map(str.encode))
def test_any_bytes_load_or_get_our_own_error(source):
    check_plays_or_is_refused(lambda: read_json(source))


@given(st.sampled_from(FILES), st.data())
def test_a_real_script_with_damaged_bytes_loads_or_gets_our_own_error(source, data):
    start = data.draw(st.integers(0, len(source)))
    end = start + data.draw(st.integers(0, 4))
    damaged = source[:start] + data.draw(st.binary(max_size=3)) + source[end:]
    check_plays_or_is_refused(lambda: read_json(damaged))


@given(JSON)
def test_any_json_loads_or_gets_our_own_error(value):
    check_plays_or_is_refused(lambda: value)


@given(st.sampled_from(list(TITLES)), st.data())
def test_a_script_with_any_json_in_any_place_loads_or_gets_our_own_error(game, data):
    sheet = data.draw(st.just(rules(game).sample) | some_fields(rules(game).sheet))
    played = data.draw(st.lists(steps(rules(game).commands), min_size=1, max_size=3))
    played[0] = {**played[0], "dice": [1], "note": ""}
    script = json.loads(json.dumps({"sheet": sheet, "steps": played, "seed": 1, "game": game}))
    container, key = data.draw(st.sampled_from(list(places(script))))
    container[key] = data.draw(JSON)
    check_plays_or_is_refused(lambda: script)
