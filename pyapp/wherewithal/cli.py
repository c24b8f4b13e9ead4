"""The `wherewithal` command. Each subcommand imports only what it needs."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wherewithal.games import TITLES
from wherewithal.schema import InvalidError
from wherewithal.text.words import listed

if TYPE_CHECKING:
    from fractions import Fraction

    from wherewithal.dice.notation import Expression
    from wherewithal.dice.odds import Distribution


class CommandError(Exception):
    """The command cannot do what was asked. The message is for the user."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        status: int = options.action(options) or 0
        print(end="", flush=True)
    except (CommandError, InvalidError) as error:
        print(f"wherewithal: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes again on the way out, which would fail the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"wherewithal: {error}", file=sys.stderr)
        return 2
    return status


def _parser() -> argparse.ArgumentParser:
    about = f"A table companion for {listed(TITLES.values())}."
    parser = argparse.ArgumentParser(prog="wherewithal", description=about)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="play a script and print each step as JSON")
    run.add_argument("file", metavar="FILE", help="a JSON script, or - for standard input")
    run.set_defaults(action=_run)

    odds = commands.add_parser("odds", help="print the exact odds of some dice")
    odds.add_argument("dice", metavar="DICE", nargs="+", help='notation in quotes: "5d8>=5"')
    odds.add_argument("--json", action="store_true", help="print JSON instead of a table")
    odds.set_defaults(action=_odds)

    book = commands.add_parser("book", help="list a page's tables, creatures, gear and problems")
    book.add_argument("file", metavar="FILE", help="Markdown or CSV, or - for standard input")
    book.add_argument("--json", action="store_true", help="print JSON instead of a list")
    book.set_defaults(action=_book)

    serve = commands.add_parser("serve", help="serve the app on this computer")
    serve.add_argument("--host", type=host, default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.set_defaults(action=_serve)

    export = commands.add_parser("export", help="write the app as a static site")
    export.add_argument("directory", metavar="DIR", help="a new or empty folder, or an old export")
    export.set_defaults(action=_export)
    return parser


def host(text: str) -> str:
    """Checks a host name here, so that argparse reports it. A socket would raise `TypeError`."""
    return text.encode("idna").decode()


def _run(options: argparse.Namespace) -> None:
    from wherewithal.script import entries, read_script
    from wherewithal.text.json_text import MAX_FILE_BYTES, read_json

    piped = options.file == "-"
    source = "standard input" if piped else options.file
    try:
        with open(0, "rb", closefd=False) if piped else Path(options.file).open("rb") as file:
            script = read_script(read_json(file.read(MAX_FILE_BYTES + 1)))
    except OSError as error:
        raise CommandError(f"{source}: {error.strerror}") from None
    except InvalidError as error:
        raise CommandError(f"{source}: {error}") from None
    # One entry at a time: each holds whole sheets, and a script may have thousands.
    for index, entry in enumerate(entries(script)):
        print("," if index else "[", "\n  ", _json(entry).replace("\n", "\n  "), sep="", end="")
    print("\n]" if script.steps else "[]")


def _book(options: argparse.Namespace) -> int:
    from wherewithal.books import report
    from wherewithal.books.reader import MAX_CHARACTERS, read_book
    from wherewithal.dice import RefusedError

    piped = options.file == "-"
    source = "standard input" if piped else options.file
    try:
        with open(0 if piped else options.file, encoding="utf-8-sig", closefd=not piped) as file:
            book = read_book(file.read(MAX_CHARACTERS + 1), TITLES)
    except OSError as error:
        raise CommandError(f"{source}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise CommandError(f"{source}: this is not UTF-8 text. Save it as UTF-8.") from None
    except RefusedError as error:
        raise CommandError(f"{source}: {error}") from None
    if options.json:
        print(_json(report.as_json(book)))
    else:
        print("\n".join(report.as_lines(book, source)))
    return 1 if book.problems else 0


def _json(value: object) -> str:
    # Escapes are valid JSON in every encoding; only UTF-8 is sure to hold the text itself.
    is_utf8 = str(getattr(sys.stdout, "encoding", "")).lower() == "utf-8"
    return json.dumps(value, indent=2, ensure_ascii=not is_utf8)


def _odds(options: argparse.Namespace) -> None:
    from wherewithal.dice.notation import parse
    from wherewithal.dice.odds import distribution

    expression = parse(" ".join(options.dice))
    odds = distribution(expression)
    if options.json:
        print(_json(_odds_json(expression, odds)))
    else:
        print("\n".join(_odds_table(expression, odds)))


def _odds_json(expression: "Expression", odds: "Distribution") -> dict[str, object]:
    passing = expression.chance_in(odds)
    return {
        "notation": expression.text,
        "label": expression.label,
        "reading": expression.reading,
        "offers": [{"notation": other, "why": why} for other, why in expression.offers],
        "passes": None if passing is None else str(passing),
        "mean": str(odds.mean),
        "totals": [
            {"total": total, "chance": str(chance), "at_least": str(odds.at_least(total))}
            for total, chance in odds.chances.items()
        ],
    }


def _odds_table(expression: "Expression", odds: "Distribution") -> list[str]:
    from wherewithal.dice.wording import offer

    rows = [("Total", "Exactly", "Chance", "At least")]
    rows += [
        (str(total), str(chance), _percent(chance), _percent(odds.at_least(total)))
        for total, chance in odds.chances.items()
    ]
    # The fractions go last: those of a large pool are wider than a terminal.
    width = max(len(row[0]) for row in rows)
    lines = [f"{expression.text}: {expression.reading}"]
    lines += [f"{offer(*each)}." for each in expression.offers]
    lines.append("")
    lines += [f"{n:>{width}}  {chance:>8}  {more:>8}  {exact}" for n, exact, chance, more in rows]
    exact_mean = f" ({odds.mean})" if odds.mean.denominator > 1 else ""
    lines += ["", f"Mean: {float(odds.mean):.2f}{exact_mean}"]
    if (passing := expression.chance_in(odds)) is not None:
        lines.append(f"Passes: {_percent(passing)} ({passing})")
    return lines


def _percent(chance: "Fraction") -> str:
    """Rounding never makes a chance look impossible or certain."""
    text = f"{float(chance):.2%}"
    return text if chance == 1 else {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)


def _serve(options: argparse.Namespace) -> None:
    from wherewithal import site

    try:
        site.serve(host=options.host, port=options.port)
    except site.SiteError as error:
        raise CommandError(error) from None


def _export(options: argparse.Namespace) -> None:
    from wherewithal import site

    try:
        site.export(options.directory)
    except site.SiteError as error:
        raise CommandError(error) from None
    print(f"Wrote the site to {options.directory}")
