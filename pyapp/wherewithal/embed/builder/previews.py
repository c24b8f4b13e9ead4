"""Widgets drawn ahead of time, so that a reader sees one without downloading Python."""

from collections.abc import Mapping

from wherewithal.embed.widget.widget import Widget
from wherewithal.store.transfer.links import pack
from wherewithal.ui.shell.host import Host

# These options change what a widget shows. embed.js ignores a preview if one has been edited.
_VALUE_OPTIONS = ("name", "sheet", "changes", "script", "share", "text", "picks", "dice", "odds")


def with_preview(host: Host, options: Mapping[str, str]) -> dict[str, str]:
    """Adds the `preview` option, unless the widget has no values and so uses the site's preview."""
    if not options.keys() & _VALUE_OPTIONS:
        return dict(options)
    drawn = {key: value for key, value in options.items() if key != "theme"}
    return {**options, "preview": pack({"of": drawn, "html": Widget(host, drawn).render()})}
