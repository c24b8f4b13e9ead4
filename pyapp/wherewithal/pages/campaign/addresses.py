"""Which campaign an address means: `#table=NAME` is one by name, and `#table` the last used."""

from wherewithal.store.formats import FIRST_CAMPAIGN, is_campaign, new_campaign_id
from wherewithal.store.repository import Repository


def fragment_of(campaign_id: str) -> str:
    """The id's prefix is left off, because mail and chat may cut a link at its full stop."""
    return f"table={campaign_id.removeprefix(f'{FIRST_CAMPAIGN}.')}"


def players_screen(campaign_id: str) -> str:
    return f"players={campaign_id.removeprefix(f'{FIRST_CAMPAIGN}.')}"


def named_by(value: str) -> str:
    return value if value == FIRST_CAMPAIGN else f"{FIRST_CAMPAIGN}.{value}"


def sheet_of(seat: str) -> str:
    return f"#character={seat}&from=table"


def exists(repo: Repository, campaign_id: str) -> bool:
    """A table that has only been looked at is not a campaign yet."""
    record = repo.get(campaign_id)
    return bool(record and (record.stored is not None or campaign_id in repo.unsaved))


def last_used(repo: Repository) -> str:
    """The campaign last used, or else the newest that is not archived, or else a new id."""
    wanted: str = repo.settings.campaign
    record = repo.get(wanted) if is_campaign(wanted) and exists(repo, wanted) else None
    if record and not record.deleted:
        return wanted
    kept = (each for each in repo.summaries(campaigns=True) if not (each.deleted or each.archived))
    if latest := next(kept, None):
        return latest.id
    return new_campaign_id()


def remember(repo: Repository, campaign_id: str) -> None:
    if repo.settings.campaign != campaign_id:
        repo.settings.campaign = campaign_id


def forget(repo: Repository) -> None:
    repo.settings.campaign = "none"
