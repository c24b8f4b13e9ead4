"""Where faces come from. Rules never roll for themselves: a source is passed in."""

from random import Random, SystemRandom
from typing import NamedTuple, Protocol

from wherewithal.text.words import WordedError, phrase


@phrase
def die_wanted(sides: int, purpose: str) -> str:
    return f"Roll a d{sides} for {purpose}."


@phrase
def no_such_face(sides: int, face: int) -> str:
    return f"A d{sides} has no {face}."


class RefusedError(WordedError):
    """The rules forbid this now. The message says why."""


class NeedsDiceError(WordedError):
    """The given faces ran out, and the rules want another die."""

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(die_wanted(sides, purpose))
        self.sides = sides
        self.purpose = purpose
        # Whether it is a d3 whose faces read −, 0 and +.
        self.is_fate = False


class Die(NamedTuple):
    """A rolled die. `role` lists how it counts, such as `dropped`, separated by spaces."""

    sides: int
    face: int
    role: str = ""

    @property
    def is_fate(self) -> bool:
        return self.sides == 3 and "fate" in self.role.split()

    @property
    def shown(self) -> str:
        """The face as it is printed on the die."""
        return "−0+"[self.face - 1] if self.is_fate else str(self.face)

    @property
    def text(self) -> str:
        """Such as "d6: 4"."""
        return f"d{'F' if self.is_fate else self.sides}: {self.shown}"


class Dice(Protocol):
    def roll(self, sides: int, purpose: str) -> Die:
        """One die. `purpose` completes the sentence "Roll a d6 for …"."""


class RandomDice:
    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def roll(self, sides: int, purpose: str) -> Die:
        return Die(sides, self._generator.randint(1, sides))


SECURE: Dice = RandomDice(SystemRandom())


def seeded(seed: int | str) -> Dice:
    """Dice that fall the same way every time, for examples and tests."""
    return RandomDice(Random(seed))


class Faces:
    """Faces that are already known, such as those of real dice.

    When they run out, `then` rolls; without it, `NeedsDiceError` names the next die.
    """

    def __init__(self, *faces: int, then: Dice | None = None) -> None:
        self._faces = faces
        self._then = then
        self.rolled: list[Die] = []

    def roll(self, sides: int, purpose: str) -> Die:
        if len(self.rolled) < len(self._faces):
            die = Die(sides, self._faces[len(self.rolled)])
            if not 1 <= die.face <= sides:
                raise RefusedError(no_such_face(sides, die.face))
        elif self._then:
            die = self._then.roll(sides, purpose)
        else:
            raise NeedsDiceError(sides, purpose)
        self.rolled.append(die)
        return die

    @property
    def used(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.rolled)

    @property
    def left_over(self) -> tuple[int, ...]:
        return self._faces[len(self.rolled) :]
