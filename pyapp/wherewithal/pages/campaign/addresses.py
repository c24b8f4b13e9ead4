"""Which campaign an address means: `#table=NAME` is one by name, and `#table` the last used."""

from wherewithal.store.formats import FIRST_CAMPAIGN, is_campaign, new_campaign_id
from wherewithal.store.shelf import Shelf


def fragment_of(campaign_id: str) -> str:
    """A full stop would not survive mail and chat, so the id's first part is left off."""
    return f"table={campaign_id.removeprefix(f'{FIRST_CAMPAIGN}.')}"


def named_by(value: str) -> str:
    return value if value == FIRST_CAMPAIGN else f"{FIRST_CAMPAIGN}.{value}"


def sheet_of(seat: str) -> str:
    return f"#character={seat}&from=table"


def exists(shelf: Shelf, campaign_id: str) -> bool:
    """A table that has only been looked at is not a campaign yet."""
    record = shelf.get(campaign_id)
    return bool(record and (record.stored is not None or campaign_id in shelf.unsaved))


def last_used(shelf: Shelf) -> str:
    """Failing that, the latest that is not put away, or else an id for an empty one."""
    wanted: str = shelf.settings["campaign"]
    record = shelf.get(wanted) if is_campaign(wanted) and exists(shelf, wanted) else None
    if record and not record.deleted:
        return wanted
    kept = (each for each in shelf.summaries(campaigns=True) if not (each.deleted or each.archived))
    if latest := next(kept, None):
        return latest.id
    return new_campaign_id()


def remember(shelf: Shelf, campaign_id: str) -> None:
    if shelf.settings["campaign"] != campaign_id:
        shelf.settings["campaign"] = campaign_id


def forget(shelf: Shelf) -> None:
    shelf.settings["campaign"] = "none"
