"""Describes notation in plain words, and holds the sentences about a roll."""

from wherewithal.dice.tree import (
    MAX_EXPLOSIONS,
    Formula,
    Group,
    Node,
    Pool,
    Product,
    Selection,
    Sum,
    Tagged,
    Target,
    pools,
    walk,
)
from wherewithal.text.words import count, listed, phrase

_TARGETS = {
    ">=": "{0} or more",
    ">": "more than {0} ({0} itself does not count; >={0} would include it)",
    "<=": "{0} or less",
    "<": "less than {0} ({0} itself does not count; <={0} would include it)",
    "=": "exactly {0}",
}


def numeral(number: int) -> str:
    return str(number).replace("-", "−")


def reading(formula: Formula) -> str:
    """How the notation was understood."""
    root, words = formula.root, _node(formula.root)
    first = next(node for node in walk(root) if isinstance(node, int | Pool))
    verb = "Roll" if isinstance(first, Pool) and not words.startswith("minus") else "Take"
    groups = [group for pool in pools(root) for group in pool.groups]
    sentences = [f"{verb} {words}."]
    if any(group.explodes for group in groups):
        sentences.append(
            "A die on its highest face is rolled again and added,"
            f" at most {count(MAX_EXPLOSIONS, 'time')}."
        )
    if any(group.fate for group in groups):
        sentences.append("A Fate die is −1, 0 or +1.")
    if any(isinstance(node, Product) and node.operation == "/" for node in walk(root)):
        sentences.append("Division rounds down.")
    if formula.test:
        sentences.append(f"It passes if the total is {_target(formula.test)}.")
    if formula.repeats > 1:
        sentences.append(f"Do this {formula.repeats} times, for separate results.")
    return " ".join(sentences)


def _node(node: Node, *bracketed: type) -> str:
    if isinstance(node, bracketed):
        return f"({_node(node)})"
    match node:
        case int():
            return str(node)
        case Pool():
            return _pool(node)
        case Sum(terms):
            parts = [
                f"{'plus' if sign > 0 else 'minus'} {_node(value, Sum, Product)}"
                for sign, value in terms
            ]
            separator = "; " if any("," in part for part in parts) else " "
            return separator.join(parts).removeprefix("plus ")
        case Product(left, operation, right):
            verb = "times" if operation == "*" else "divided by"
            return f"{_operand(left)} {verb} {_operand(right)}"
        case Tagged(value, tag):
            return f"{_operand(value)} [{tag}]"


def _operand(node: Node) -> str:
    has_clauses = isinstance(node, Pool) and (node.selection or node.target or node.groups[1:])
    return f"({_node(node)})" if has_clauses else _node(node, Sum, Product)


def _pool(pool: Pool) -> str:
    clauses = [listed(map(_group, pool.groups))]
    if pool.selection:
        clauses.append(_selection(pool.selection))
    if pool.target:
        clauses.append(f"counting each die that shows {_target(pool.target)}")
    return ", ".join(clauses)


def _group(group: Group) -> str:
    if group.fate:
        return "a Fate die" if group.number == 1 else f"{group.number} Fate dice"
    if group.number == 1:
        words = f"{'an exploding' if group.explodes else 'a'} d{group.sides}"
    else:
        words = f"{'exploding ' if group.explodes else ''}{group.number}d{group.sides}"
    if not group.reroll:
        return words
    target, once = group.reroll
    faces = target.number if target.comparison == "=" else _target(target)
    if once:
        return f"{words} (rerolling once only a die that shows {faces})"
    return f"{words} (rerolling a die for as long as it shows {faces})"


def _selection(selection: Selection) -> str:
    verb = "keeping" if selection.code[0] == "k" else "dropping"
    end = "highest" if selection.code[1] == "h" else "lowest"
    return f"{verb} the {end} {'die' if selection.number == 1 else f'{selection.number} dice'}"


def _target(target: Target) -> str:
    return _TARGETS[target.comparison].format(numeral(target.number))


@phrase
def tested(total: int, passed: bool) -> str:
    return f"{numeral(total)}: {'passed' if passed else 'failed'}"


@phrase
def rounded_down(working: str) -> str:
    return f"{working}, rounded down"


@phrase
def counted(marks: int, dice: int) -> str:
    return f"{marks} of {count(dice, 'die', 'dice')}"


@phrase
def summed(total: int, dice: int) -> str:
    return f"{total} on {dice} dice"


@phrase
def one_of(notation: str, place: int, size: int) -> str:
    return f"{notation}, die {place} of {size}"


@phrase
def an_explosion() -> str:
    return "an explosion"


@phrase
def a_reroll() -> str:
    return "a reroll"


@phrase
def a_standing_face() -> str:
    return "one of the faces that are not rerolled, counting from the lowest"


@phrase
def for_the_higher_die() -> str:
    return "for the higher die"


@phrase
def for_digits(dice: int) -> str:
    return "for tens and units" if dice == 2 else "for hundreds, tens and units"


@phrase
def for_a_critical_range() -> str:
    return "as in Roll20, where cs only marks a critical"


@phrase
def for_one_reroll() -> str:
    return "to reroll only once, as Foundry does"


@phrase
def for_an_explosion() -> str:
    return "to explode the dice, as x does in Foundry"


@phrase
def for_a_test() -> str:
    return "to test the total"


@phrase
def for_a_product() -> str:
    return "to multiply one result"


@phrase
def for_separate_results(repeats: int) -> str:
    return f"for {repeats} separate results"


@phrase
def offer(notation: str, why: str) -> str:
    return f"Roll {notation} instead, {why}"
