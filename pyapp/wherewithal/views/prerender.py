"""What the build draws ahead of time, with the same views as the running app."""

from wherewithal.views import front
from wherewithal.views.frame import page, warnings
from wherewithal.views.memo import html


def front_page() -> str:
    notices = warnings(not_saving="", update_waits=False)
    return html(page("front", None, front.top(), notices, front.content([], [], None), context={}))
