"""The sentences of the Weighing. A function's name is the kind of what it says."""

from collections.abc import Sequence

from wherewithal.text.words import change, count, listed, phrase, predicate, signed

# Points, rolls, Words and Echoes


@phrase
def word_needs_trait() -> str:
    return "name the Trait"


@phrase
def word_needs_foundation() -> str:
    return "name the Foundation"


@phrase
def word_needs_two_foundations() -> str:
    return "the two points go on two different Foundations"


@predicate
def not_a_listed_skill() -> str:
    return "is not a listed Skill"


@phrase
def foundation_out_of_range(foundation: str) -> str:
    return f"{foundation.title()} must stay from 0 to 4"


@phrase
def to_roll_birth_omen() -> str:
    return "roll the Birth Omen"


@phrase
def to_roll_guiding_hand() -> str:
    return "roll the Guiding Hand"


@phrase
def to_declare_echo() -> str:
    return "declare an Echo"


@phrase
def over_budget(budget: str, points: int) -> str:
    return f"That would be {count(points, f'{budget.title()} point')} over budget."


@phrase
def nothing_to_take_back(entry: str) -> str:
    return f"There is no such {entry.title()} to take back."


@phrase
def birth_omen_rolled_once() -> str:
    return "The Birth Omen is rolled once."


@phrase
def for_birth_omen() -> str:
    return "the Birth Omen"


@phrase
def birth_omen_gives(face: int, points: int) -> str:
    return f"Half of {face}, rounded up: {count(points, 'Foundation point')}."


@phrase
def birth_omen(face: int) -> str:
    return f"Birth Omen {face}"


@phrase
def guiding_hand_rolled_once() -> str:
    return "The Guiding Hand is rolled once."


@phrase
def for_guiding_hand() -> str:
    return "the Guiding Hand"


@phrase
def guiding_hand_gives(points: int) -> str:
    return f"{count(points, 'more Skill point')}."


@phrase
def guiding_hand(face: int) -> str:
    return f"Guiding Hand {face}"


@phrase
def foundation_bought(foundation: str, rating: int) -> str:
    return f"{foundation.title()} {rating}"


@phrase
def foundation_cost(cost: int, left: int) -> str:
    points = count(abs(cost), "Foundation point")
    return f"{points} {'given back' if cost < 0 else 'spent'}, {left} left."


@phrase
def skill_bought(name: str, rating: int) -> str:
    return f"{name} {rating}"


@phrase
def word_spent() -> str:
    return "Word spent"


@phrase
def word_taken_back() -> str:
    return "Word taken back"


@phrase
def too_many_echoes() -> str:
    return "A new character declares one or two Echoes."


@phrase
def echo_declared(title: str) -> str:
    return f"Echo: {title}"


@phrase
def echo_taken_back() -> str:
    return "Echo taken back"


@phrase
def written_down(parts: Sequence[str]) -> str:
    return f"Wrote down {listed(_WRITTEN[part] for part in parts) if parts else 'nothing new'}"


_WRITTEN = {
    "concept": "the concept",
    "tie": "the tie",
    "axis": "a place",
    "traits": "Traits",
    "items": "items",
}


@phrase
def bargain(kind: str, foundations: Sequence[str], trait: str | None) -> str:
    names = listed(name.title() for name in foundations)
    return {
        "raise": f"+1 {names}",
        "spread": f"A point each on {names}" + (f", and the Trait {trait}" if trait else ""),
        "lower": f"−1 {names}, for 5 Skill points",
        "trait": f"The Trait {trait}",
    }[kind]


@phrase
def no_word_left() -> str:
    return "There is no Word left to spend."


@phrase
def pays_only_by_lowering(skill: str) -> str:
    return f"{skill} can pay for a Word only by going down."


@phrase
def skill_given_up(skill: str, before: int, now: int) -> str:
    return f"{skill} {change(before, now)} pays for it."


@phrase
def words_earned(number: int) -> str:
    return f"{count(number, 'Word')} earned"


@predicate
def fewer_than_spent(spent: int) -> str:
    return f"cannot be fewer than the {spent} already spent"


# Claims


@phrase
def mark_needs(part: str) -> str:
    return f"name the {'Harm track' if part == 'track' else part.title()}"


@phrase
def too_much_starting_harm(track: str, most: int) -> str:
    return f"starting Harm on {track.title()} stops at {most}"


@phrase
def mark(kind: str, subject: str, amount: int) -> str:
    return {
        "skill_points": count(amount, "Skill point"),
        "foundation": f"{subject.title()} {signed(amount)}",
        "trait": f"The Trait {subject}",
        "harm": f"{amount} Harm on {subject.title()}",
    }[kind]


@phrase
def marked(mark: str) -> str:
    return f"Marked: {mark}"


@phrase
def claimed(said: str) -> str:
    return f"“{said}”"


@phrase
def mark_taken_back() -> str:
    return "Mark taken back"


@phrase
def claim_accepted(speaker: str, target: str) -> str:
    return f"{speaker}’s claim about {target} is accepted"


@phrase
def claim_withdrawn(speaker: str, target: str) -> str:
    return f"{speaker}’s claim about {target} is taken back"


@phrase
def target_marked(target: str, mark: str) -> str:
    return f"{target}’s mark: {mark}."


@phrase
def words_held(speaker: str, before: int, now: int) -> str:
    return f"{speaker}’s Words: {change(before, now)}."


@phrase
def no_word_for_the_finished(speaker: str) -> str:
    return f"{speaker} is already made, and so gains no Word."


@phrase
def not_being_made(name: str) -> str:
    return f"{name} is not being made at this table."


@phrase
def claims_follow_the_rolls(name: str) -> str:
    return f"Claims wait until {name} has rolled the Birth Omen and the Guiding Hand."


@phrase
def only_players_claim(name: str) -> str:
    return f"{name} is an opponent, and only players make claims."


@phrase
def claim_about_oneself() -> str:
    return "A claim is about someone else."


@phrase
def one_claim_each(speaker: str, target: str) -> str:
    return f"{speaker} has already had a claim about {target} accepted."


@phrase
def word_is_spent(speaker: str) -> str:
    return f"{speaker} has spent that Word. Take back what it bought first."


# Finishing


@phrase
def not_finished(missing: Sequence[str]) -> str:
    return f"First {listed(missing)}."


@phrase
def made(birth_omen: int | None, guiding_hand: int | None) -> str:
    return f"Made with Birth Omen {birth_omen}, Guiding Hand {guiding_hand}"


@phrase
def left_unspent(foundation_points: int, skill_points: int, words: int) -> str:
    left = {"Foundation point": foundation_points, "Skill point": skill_points, "Word": words}
    return f"Unspent, and lost on finishing: {listed(count(n, k) for k, n in left.items() if n)}."


@phrase
def story(concept: str, tie: str, axis: str | None, claims: Sequence[str]) -> str:
    lines = [
        concept,
        tie and f"Tie to the community: {tie}",
        axis and f"Began as an Outcast on {axis}.",
        *(f"Claimed at the Weighing: {said}" for said in claims),
    ]
    return "\n".join(filter(None, lines))


@phrase
def enters_the_diagram(name: str, axis: str) -> str:
    return f"{name} enters the Diagram as an Outcast on {axis}."


@phrase
def axis_is_gone(axis: str) -> str:
    return f"This community’s Diagram has no axis called {axis}, so they are not placed."


@phrase
def mark_already_taken() -> str:
    return "That speaker's claim is already marked."
