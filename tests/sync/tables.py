"""A tablet and phones, each a `Tab` with storage of its own."""

from driver import Tab
from wherewithal.store.transfer import links
from wherewithal.sync.state import membership_of
from wherewithal.sync.ui import share, table, updates
from wherewithal.sync.ui.connecting import connect
from wherewithal.sync.ui.scanner import open_link
from wherewithal.text.json_text import compact


def link_of(phone):
    """The phone's update or, before it has joined, its share link."""
    has_joined = membership_of(phone.record.character)
    copy = updates.copy_update() if has_joined else share.copy_link(with_notes=False)
    return phone.tap(copy).host.copied[-1]


def code_for(tablet, phone=None):
    link = tablet.tap(table.copy_update(phone and phone.record.id)).host.copied[-1]
    tablet.close()
    return link


def unpacked(link):
    """All that a link carries, as text."""
    return compact(links.unpack_link(link)[0])


def up(phone, tablet):
    return tablet.tap(open_link(link_of(phone)))


def down(tablet, phone):
    return phone.tap(open_link(code_for(tablet, phone))).tap("Close")


def exchange(tablet, *phones):
    for phone in phones:
        up(down(tablet, phone), tablet)


def table_of(*phones):
    tablet = Tab("table")
    for phone in phones:
        up(phone, tablet)
    exchange(tablet, *phones)
    return tablet


def visit(link, device):
    """Open a link in a new tab of a device."""
    return Tab(link.partition("#")[2], device.store)


def shown_link(tab):
    return tab.front.css_first('[aria-label="Share link"]').attributes["value"]


def channels(tab):
    return [
        each.channel
        for each in (*tab.connections.players.values(), *tab.connections.tables.values())
    ]


def flow(*tabs):
    """Deliver what is sent, until nothing more is. Gives how many codes that took."""
    for passed in range(100):
        for tab in tabs:
            tab.connections.flush()
        if not (channel := next((w for tab in tabs for w in channels(tab) if w.inbox), None)):
            return passed
        channel.heard(channel.inbox.pop(0))
    raise AssertionError("The devices never stop talking")


def link(tablet, phone):
    phone.tap(open_link(shown_link(tablet.tap(connect()))))
    flow(tablet.tap(open_link(shown_link(phone))), phone)
    return tablet.tap("Close"), phone.tap("Close")
