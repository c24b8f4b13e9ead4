"""The front page."""

from htpy import Node

from wherewithal.app.app import AppPage
from wherewithal.table.formats import DRAFT_ID
from wherewithal.views import frame, front


class FrontPage(AppPage):
    def draw(self) -> Node:
        app = self.app
        offline = "" if app.is_still else app.host.abilities.offline
        device = front.Device(offline, app.settings["last_backup"], app.awake())
        summaries, has_draft = app.shelf.summaries(), DRAFT_ID in app.shelf.ids()
        content = front.content(summaries, app.shelf.troubles(), device, has_draft=has_draft)
        notices = app.notices(advise=True)
        return frame.page("front", None, front.top(), notices, content, app.toast(), context={})
