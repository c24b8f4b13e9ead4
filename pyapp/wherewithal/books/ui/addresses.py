"""Where a book opens."""

from wherewithal.pages.campaign.addresses import fragment_of


def address_of(book_id: str, campaign: str = "", line: int = 0) -> str:
    """The fragment of a book's page, or of the book beside a campaign's cards."""
    place = f"&line={line}" if line else ""
    table = f"{fragment_of(campaign)}&page=book&" if campaign else ""
    return f"{table}book={book_id}{place}"
