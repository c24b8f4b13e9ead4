"""Line icons on a 24-unit grid."""

from functools import cache

from markupsafe import Markup

_PATHS = {
    "back": "M15 5l-7 7 7 7",
    "book": "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
    "next": "M9 5l7 7-7 7",
    "undo": "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
    "redo": "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h4",
    "dice": "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
    "close": "M6 6l12 12M18 6L6 18",
    "help": "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17v.1",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "warning": "M12 3l10 18H2zM12 10v5M12 18v.1",
    "bolt": "M13 2L5 14h6l-1 8 9-13h-6z",
    "more": "M4.5 11.5h1v1h-1zM11.5 11.5h1v1h-1zM18.5 11.5h1v1h-1z",
    "sleep": "M4 12h7l-7 8h7M14 4h6l-6 7h6",
    "screen": "M3 5h18v12H3zM8 21h8M12 17v4",
    "eye": "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6",
    "pin": "M8 3h8M10 3v6l-4 5h12l-4-5V3M12 14v7",
    "list": "M9 6h11M9 12h11M9 18h11M4 6v.1M4 12v.1M4 18v.1",
    "check": "M4 13l5 5L20 6",
    "star": "M12 3l2.7 5.9 6.3.7-4.7 4.4 1.3 6.3L12 17.1l-5.6 3.2L7.7 14 3 9.6l6.3-.7z",
}

# The commonest are drawn by base.css. A browser paints a table of a hundred SVGs slowly.
_BARS = ("minus", "plus", "menu")


@cache
def icon(name: str) -> Markup:
    if name in _BARS:
        return Markup('<span class="icon" data-bars="{}"></span>').format(name)
    drawing = Markup(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    )
    return drawing.format(_PATHS[name])
