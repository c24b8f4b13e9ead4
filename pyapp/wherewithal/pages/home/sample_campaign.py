"""The campaign that a visitor can try: a game's own adventure, with a party already seated."""

from pkgutil import get_data

from wherewithal.dice import SECURE, RefusedError
from wherewithal.engine.catalogue import TITLES, package_of
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.table_commands.seats import seat_several
from wherewithal.pages.campaign import addresses, newcomers
from wherewithal.store.formats import MAX_CAMPAIGNS, new_campaign_id, too_many_campaigns
from wherewithal.store.long_work import Work
from wherewithal.store.record import Record
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell import jobs
from wherewithal.ui.shell.app import App

_PARTY_SIZE = 4
# Its id is kept in the settings under this key, beside those of the sample characters.
_SETTING = "campaign"


def open_sample(app: App) -> None:
    if not _open_existing(app):
        jobs.start(app, "Setting the table", _create(app))


def _show(app: App, campaign_id: str) -> None:
    app.go(f"{addresses.fragment_of(campaign_id)}&page=book")


def _open_existing(app: App) -> bool:
    record = app.repo.get(app.settings.samples.get(_SETTING, ""))
    if not record or record.deleted:
        return False
    _show(app, record.id)
    return True


def _create(app: App) -> Work[None]:
    game = next(game for game in TITLES if about(game).adventure)
    while not (sources := app.books(game)):
        yield 0
    # Another tab may have made it while the books were being read.
    if _open_existing(app):
        return
    if len(app.repo.campaigns()) >= MAX_CAMPAIGNS:
        raise RefusedError(too_many_campaigns(MAX_CAMPAIGNS))
    title, campaign_id = about(game).adventure, new_campaign_id()
    text = (get_data(package_of(game), "adventure.md") or b"").decode()
    app.repo.library.add(title, text, campaign_id)
    # The party is made for this adventure, so the device's other books are left out of it.
    if sources.starter:
        sources = sources._replace(own=())
    party = newcomers.roll_party(app, game, sources, _PARTY_SIZE, SECURE)
    app.repo.save([app.repo.hold(Record(campaign_id, Campaign(name=title), app.repo.clock()))])
    seating = app.dispatcher.move(do(seat_several, party).step, campaign_id)
    app.dispatcher.play(seating, can_undo=False)
    app.settings.samples = {**app.settings.samples, _SETTING: campaign_id}
    _show(app, campaign_id)
