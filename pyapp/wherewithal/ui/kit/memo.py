"""Renders htpy nodes to HTML, and caches panels whose inputs have not changed."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from htpy import Element, Node, fragment
from markupsafe import Markup, escape

P = ParamSpec("P")


def _write(node: Node, out: list[str]) -> None:
    """Renders as htpy does, but faster: htpy's own type checks took a third of a tap's time."""
    if type(node) is Markup:
        out.append(node)
    elif type(node) is Element:
        out.append(f"<{node._name}{node._attrs}>")
        _write(node._children, out)
        out.append(f"</{node._name}>")
    elif type(node) is list or type(node) is tuple:
        for each in node:
            _write(each, out)
    elif isinstance(node, str):
        out.append(escape(node))
    elif node is not None and node is not False:
        out.extend(fragment[node].iter_chunks())


def html(node: Node) -> Markup:
    out: list[str] = []
    _write(node, out)
    return Markup("".join(out))


def remembered(size: int = 2) -> Callable[[Callable[P, Node]], Callable[P, Markup]]:
    """Caches a view's HTML. It compares arguments by equality, since a sheet has no hash."""

    def decorate(view: Callable[P, Node]) -> Callable[P, Markup]:
        recent: deque[tuple[Any, Markup]] = deque(maxlen=size)

        @wraps(view)
        def draw(*args: P.args, **kwargs: P.kwargs) -> Markup:
            inputs = (args, kwargs)
            for index, (seen, drawn) in enumerate(recent):
                if seen == inputs:
                    del recent[index]
                    recent.appendleft((inputs, drawn))
                    return drawn
            recent.appendleft((inputs, html(view(*args, **kwargs))))
            return recent[0][1]

        return draw

    return decorate
