"""The `wherewithal` command."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import wherewithal
from wherewithal import site
from wherewithal.cli import main

COMMAND = [sys.executable, "-m", "wherewithal"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(wherewithal.__file__).parents[1])}
SCRIPT = {
    "game": "meat-space",
    "sheet": {},
    "steps": [
        {"do": "perform", "ability": "Zoë 🚀"},
        {"do": "perform", "ability": "Zoë 🚀", "dice": [3]},
    ],
}


def command(*arguments, given=b"", **environment):
    return subprocess.run(
        [*COMMAND, *arguments],
        input=given,
        capture_output=True,
        env={**ENVIRONMENT, **environment},
        check=False,
    )


@pytest.fixture
def small_site(tmp_path, monkeypatch):
    folder = tmp_path / "site"
    site.write_site({"index.html": b"<p>Hello", "assets/app-1.pack": b"x"}, folder)
    monkeypatch.setattr(site, "bundled_site", lambda: folder)
    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_run_prints_what_the_function_returns(encoding, tmp_path, capsys):
    path = tmp_path / "script.json"
    path.write_text(json.dumps(SCRIPT, ensure_ascii=False), encoding)
    assert main(["run", str(path)]) == 0
    assert json.loads(capsys.readouterr().out) == wherewithal.run(SCRIPT)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
def test_run_reads_standard_input_and_prints_the_same_json_in_any_encoding(encoding):
    done = command("run", "-", given=json.dumps(SCRIPT).encode(), PYTHONIOENCODING=encoding)
    assert json.loads(done.stdout.decode(encoding)) == wherewithal.run(SCRIPT)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "No such file"),
        ("", "not valid JSON"),
        ('{"game": "meteor", "sheet": {"hp": "3"}, "steps": []}', "sheet.hp: must be a whole"),
    ],
)
def test_a_bad_file_exits_2_with_one_line_that_names_it(content, reason, tmp_path, capsys):
    path = tmp_path / "script.json"
    if content is not None:
        path.write_text(content)
    assert main(["run", str(path)]) == 2
    out, err = capsys.readouterr()
    [line] = err.splitlines()
    assert (out, str(path) in line, reason in line) == ("", True, True)


def test_no_command_exits_2_with_the_usage():
    done = command()
    assert (done.returncode, done.stderr[:18]) == (2, b"usage: wherewithal")


def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        done = subprocess.run(
            [*COMMAND, "odds", "d6"],
            stdout=closed,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT,
            check=False,
        )
    assert (done.returncode, done.stderr) == (141, b"")


def test_odds_prints_the_reading_a_table_and_the_mean(capsys):
    assert main(["odds", "2d8", ">=", "5"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "2d8>=5: Roll 2d8, counting each die that shows 5 or more.",
        "",
        "Total    Chance  At least  Exactly",
        "    0    25.00%   100.00%  1/4",
        "    1    50.00%    75.00%  1/2",
        "    2    25.00%    25.00%  1/4",
        "",
        "Mean: 1.00",
    ]


def test_odds_never_round_to_impossible_or_certain(capsys):
    main(["odds", "10d6"])
    assert "   11    <0.01%   >99.99%  5/30233088" in capsys.readouterr().out.splitlines()


def test_odds_as_json_are_exact_fractions(capsys):
    assert main(["odds", "--json", "d2+d2 luck"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["label"], printed["mean"]) == ("luck", "3")
    assert [offer["notation"] for offer in printed["offers"]] == ["2d2kh1"]
    assert printed["totals"][1] == {"total": 3, "chance": "1/2", "at_least": "3/4"}


def test_odds_give_the_chance_of_passing_and_other_readings(capsys):
    main(["odds", "d66+5>=39"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[1] == "Roll (d6*10+d6)+5>=39 instead, for tens and units."
    assert lines[-1] == "Passes: 50.00% (1/2)"
    main(["odds", "--json", "d66+5>=99"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["passes"] == "0"
    assert printed["offers"] == [{"notation": "(d6*10+d6)+5>=99", "why": "for tens and units"}]


@pytest.mark.parametrize(
    ("dice", "reason"), [("d6 × ½", b"cannot be read"), ("30d100", b"too long")]
)
def test_bad_or_costly_dice_exit_2_even_on_an_ascii_terminal(dice, reason):
    done = command("odds", dice, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout, reason in done.stderr) == (2, b"", True)


@pytest.mark.usefixtures("small_site")
def test_export_writes_the_site_but_not_among_other_files(tmp_path, capsys):
    assert main(["export", str(tmp_path / "out")]) == 0
    assert (tmp_path / "out/index.html").read_bytes() == b"<p>Hello"
    assert main(["export", str(tmp_path)]) == 2
    assert "other files" in capsys.readouterr().err


def test_serve_prints_an_address_that_answers(small_site):
    code = (
        "import pathlib, sys; from wherewithal import cli, site;"
        "site.bundled_site = lambda: pathlib.Path(sys.argv[1]); cli.main(['serve', '--port', '0'])"
    )
    arguments = [sys.executable, "-c", code, small_site]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            [address] = [word for word in server.stdout.readline().split() if "://" in word]
            with build_opener(ProxyHandler({})).open(address) as response:
                assert response.read() == b"<p>Hello"
        finally:
            server.terminate()


@pytest.mark.usefixtures("small_site")
def test_serve_on_a_port_in_use_exits_2_with_advice(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "--port" in capsys.readouterr().err


def test_a_host_that_cannot_be_a_name_exits_2(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--host", "é.."])
    assert "invalid host" in capsys.readouterr().err
