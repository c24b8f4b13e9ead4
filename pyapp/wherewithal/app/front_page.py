"""The front page."""

from htpy import Node

from wherewithal.app.app import AppPage
from wherewithal.views import frame, front


class FrontPage(AppPage):
    def draw(self) -> Node:
        app = self.app
        offline = "" if app.is_still else app.host.abilities.offline
        device = front.Device(offline, app.settings["last_backup"], app.awake())
        content = front.content(app.shelf.summaries(), app.shelf.troubles(), device)
        notices = app.notices(advise=True)
        return frame.page("front", None, front.top(), notices, content, app.toast(), context={})
