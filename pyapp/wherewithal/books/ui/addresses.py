"""Where a book opens."""


def address_of(book_id: str, campaign: str = "", line: int = 0) -> str:
    """The fragment of a book's page, or of the book beside a campaign's cards."""
    place = f"&line={line}" if line else ""
    return f"book={book_id}{place}"
