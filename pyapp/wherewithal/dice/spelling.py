"""Writes a tree as canonical notation, which parses back to the same tree."""

from wherewithal.dice.tree import Formula, Group, Node, Pool, Product, Sum, Tagged, last_pool


def spelled(formula: Formula) -> str:
    text = _node(formula.root)
    if test := formula.test:
        # A comparison straight after dice would count them, so the dice need brackets.
        text = f"({text})" if last_pool(formula.root) else text
        text += f"{test.comparison}{test.number}"
    return f"{formula.repeats}x{text}" if formula.repeats > 1 else text


def spelled_pool(pool: Pool) -> str:
    dice = ",".join(map(_group, pool.groups))
    endings = "".join(f"{end[0]}{end[1]}" for end in (pool.selection, pool.target) if end)
    return (f"{{{dice}}}" if len(pool.groups) > 1 else dice) + endings


def _group(group: Group) -> str:
    text = f"{group.number if group.number > 1 else ''}d{'F' if group.fate else group.sides}"
    if group.reroll:
        (comparison, face), once = group.reroll
        text += f"{'ro' if once else 'r'}{comparison.removeprefix('=')}{face}"
    return f"{text}!" if group.explodes else text


def _node(node: Node, *bracketed: type) -> str:
    """Writes a node, in brackets if it is of one of the `bracketed` types."""
    if isinstance(node, bracketed):
        return f"({_node(node)})"
    match node:
        case int():
            return str(node)
        case Pool():
            return spelled_pool(node)
        case Sum(terms):
            parts = (f"{'+' if sign > 0 else '-'}{_node(value, Sum)}" for sign, value in terms)
            return "".join(parts).removeprefix("+")
        case Product(left, operation, right):
            return _node(left, Sum) + operation + _node(right, Sum, Product)
        case Tagged(value, tag):
            return f"{_node(value, Sum, Product, Tagged)}[{tag}]"
