"""Widgets drawn ahead of time, so that a reader sees one without downloading Python."""

from collections.abc import Mapping

from wherewithal.embed.widget.widget import Widget
from wherewithal.store.transfer.links import pack
from wherewithal.ui.shell.host import Host

# The options that a preview is true of. embed.js shows it only while they are unchanged.
VALUES = ("name", "sheet", "changes", "script", "share", "text", "picks", "dice", "odds")


def with_preview(host: Host, options: Mapping[str, str]) -> dict[str, str]:
    """Add the `preview` option, unless the site's own preview of that widget is already true."""
    if not options.keys() & VALUES:
        return dict(options)
    drawn = {key: value for key, value in options.items() if key != "theme"}
    return {**options, "preview": pack({"of": drawn, "html": Widget(host, drawn).render()})}
