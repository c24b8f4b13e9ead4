"""The books that a character is made from. A table's own take the starter book's place."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from wherewithal.books.reader import Book

T = TypeVar("T")


class Sources(NamedTuple):
    own: "tuple[Book, ...]" = ()
    starter: "tuple[Book, ...]" = ()

    def find(self, finder: "Callable[[Book], Iterable[T]]") -> list[T]:
        """What the table's own books hold of one kind or, if they have none, the starter book."""
        found = [each for book in self.own for each in finder(book)]
        return found or [each for book in self.starter for each in finder(book)]
