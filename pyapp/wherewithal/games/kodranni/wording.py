"""Every sentence of Kodranni's rules. A function's name is the kind of what it says."""

from collections.abc import Sequence

from wherewithal.text.words import change, count, listed, phrase, predicate, remark, signed, terms

# A sum's parts, each with its cause.
Parts = Sequence[tuple[str, int]]

SHEET_LABELS = {
    "food_days": "Days of food",
    "water_days": "Days of water",
    "donned": "Armour donned",
}


# The sheet


@phrase
def skill_listed_twice() -> str:
    return "a Skill is listed twice"


@predicate
def needs_ruling_foundation() -> str:
    return "is not a listed Skill, so it must name its ruling foundation"


@phrase
def no_such_skill(name: str) -> str:
    return f"“{name}” is not a listed Skill, and is not on the sheet."


@phrase
def no_such_echo(title: str) -> str:
    return f"No Echo called “{title}” is carried."


# The pool


@phrase
def pool_explained(parts: Parts, size: int, tier: int) -> str:
    floor = " (never fewer than one)" if size != sum(dice for _, dice in parts) else ""
    return f"{terms(parts)} = {size}d{tier}{floor}"


@phrase
def dying_without_exertion() -> str:
    return "Dying with no Exertion, there is no roll: the Storyteller decides."


@phrase
def too_little_exertion(wanted: int, held: int) -> str:
    return f"That takes {wanted} Exertion, and the pool holds {held}."


@phrase
def too_much_exertion() -> str:
    return "A roll takes one Exertion, or two when an Echo is invoked."


@phrase
def dying_needs_exertion() -> str:
    return "While Dying, every roll needs Exertion spent."


@phrase
def from_exertion() -> str:
    return "Exertion"


@phrase
def from_empty_pool() -> str:
    return "empty pool"


@phrase
def from_decadence() -> str:
    return "Decadence"


@phrase
def from_heavy_echoes() -> str:
    return "Echoes over capacity"


@phrase
def from_foundation(foundation: str) -> str:
    return foundation.title()


@phrase
def from_harm(track: str) -> str:
    return track.title()


@phrase
def from_skill(name: str) -> str:
    return name


@phrase
def from_free_exertion() -> str:
    return "free Exertion"


@phrase
def from_pool() -> str:
    return "Pool"


# Rolls


@phrase
def myth_needs_party() -> str:
    return "Myths belong to a community, and this character is in no campaign."


@phrase
def myth_tagged(title: str, chosen: int, tier: int) -> str:
    return f"Myth: “{title}”{f', which makes d{chosen} d{tier}' * (tier != chosen)}."


@remark
def myth_omen(face: int, meaning: str) -> str:
    return f"Omen {face} under the Myth: {meaning}."


@phrase
def exertion_forced() -> str:
    return "The Myth takes 1 Exertion."


@phrase
def practice_taken() -> str:
    return "The Myth takes this roll's Practice."


@phrase
def studied_quickly(needed: int) -> str:
    return f"Quick study: the next rating takes {needed}."


@phrase
def for_pool(number: int, size: int) -> str:
    return f"the pool, die {number} of {size}"


@phrase
def for_omen() -> str:
    return "the Omen"


@remark
def consequence(omen: int, consequence: str) -> str:
    return f"Omen {omen}: a {consequence} Consequence."


@phrase
def usual_pool_rolled(size: int, tier: int) -> str:
    return f"{size}d{tier}."


@phrase
def marks_rolled(marks: int, margin: int | None) -> str:
    if margin is None:
        return count(marks, "Mark")
    lead = f"won by {margin}" if margin > 0 else f"lost by {-margin}" if margin else "a tie"
    return f"{count(marks, 'Mark')} against {marks - margin}: {lead}"


@phrase
def pool_rolled(parts: Parts, size: int, tier: int, echo: str | None) -> str:
    return pool_explained(parts, size, tier) + (f", invoking “{echo}”." if echo else ".")


# Practice


_EARNED_FOR = {
    "struggle": "the struggle",
    "marks": "Marks with Exertion",
    "losing": "losing",
    "margin": "the margin with Exertion",
    "myth": "the Myth",
    "roll": "a roll at the table",
}


@phrase
def practised(earned: Parts, practice: int, needed: int) -> str:
    causes = listed(
        f"{signed(points).removeprefix('+')} for {_EARNED_FOR[cause]}" for cause, points in earned
    )
    return f"Practice: {causes}, making {practice} of {needed}."


@phrase
def skill_rises(name: str, rating: int) -> str:
    return f"{name} rises to {rating}!"


# Exertion, rest and supplies


@phrase
def exertion_spent(before: int, now: int) -> str:
    return f"Exertion {change(before, now)}."


@phrase
def pool_empty() -> str:
    return "The pool is empty: −2 dice from now on."


@phrase
def died() -> str:
    return "The pool ran out while Dying: this is death."


@phrase
def from_rest(length: str) -> str:
    return f"{length} rest"


@phrase
def from_meal() -> str:
    return "plentiful meal"


@phrase
def from_lack() -> str:
    return "no food or water"


@phrase
def rest_suggested(parts: Parts, suggested: int) -> str:
    return f"Suggested: {terms(parts)}{f' = {suggested}' if parts[1:] else ''}."


@phrase
def rest_awarded(award: int) -> str:
    return f"The Storyteller awards {award}."


@phrase
def exertion_regained(before: int, now: int, maximum: int) -> str:
    return f"Exertion {change(before, now)} of {maximum}."


@phrase
def rested(length: str, restored: int) -> str:
    return f"{length.title()} rest: {signed(restored)} Exertion"


@phrase
def drained(amount: int) -> str:
    return f"Drained {amount} Exertion"


@phrase
def restored(amount: int) -> str:
    return f"Restored {amount} Exertion"


@phrase
def supply_left(supply: str, days: int) -> str:
    return f"{count(days, 'day')} of {supply} left." if days else f"No {supply} left."


@phrase
def day_passes() -> str:
    return "A day passes"


@phrase
def supplies_not_counted() -> str:
    return "Food and water are not counted."


@phrase
def supply_adjusted(supply: str, amount: int) -> str:
    return f"{supply.title()} {signed(amount)}"


# A time leap


@phrase
def leap_costs(omen: int, cost: int, at_risk: Sequence[str]) -> str:
    if not at_risk:
        return f"Omen {omen}, and no Skill is at risk."
    few = f", and only {len(at_risk)} can be lost" * (cost > len(at_risk))
    return f"Omen {omen} costs {count(cost, 'Skill') if cost else 'no Skill'}{few}."


@phrase
def for_draw(names: Sequence[str]) -> str:
    return f"the draw: {', '.join(f'{face} is {name}' for face, name in enumerate(names, 1))}"


@phrase
def skill_worn(name: str, rating: int, practice: int) -> str:
    return (
        f"{name} {change(rating, rating - 1)}{f', less its {practice} Practice' * bool(practice)}."
    )


@phrase
def leapt(lost: Sequence[str]) -> str:
    return f"Time wears down {listed(lost)}" if lost else "Time costs no Skill"


# Harm


@phrase
def harm_moved(track: str, before: int, now: int) -> str:
    return f"{track.title()} {change(before, now)}."


@phrase
def dying(exertion: int) -> str:
    fate = "every roll needs Exertion" if exertion else "the Storyteller decides their fate"
    return f"The track is full. Dying: {fate}."


@phrase
def harmed(track: str, points: int) -> str:
    return f"{points} Harm: {track.title()}"


@phrase
def cannot_heal_dying(track: str) -> str:
    return f"{track.title()} cannot heal while Dying. Stabilise first."


@phrase
def nothing_to_heal(track: str) -> str:
    return f"There is no Harm on {track.title()} to heal"


@phrase
def healed(track: str) -> str:
    return f"{track.title()} heals"


@phrase
def not_dying() -> str:
    return "Only a Dying character can be stabilised."


@phrase
def no_longer_dying() -> str:
    return "No longer Dying. More Harm on a full track would bring it back."


@phrase
def stabilised() -> str:
    return "Stabilised"


# Opponents


@phrase
def not_an_opponent() -> str:
    return "Only an opponent has a usual pool and a single count of Harm."


@phrase
def opponent_harm_adjusted(amount: int) -> str:
    return f"Harm {signed(amount)}"


@phrase
def opponent_harm_moved(before: int, now: int) -> str:
    return f"Harm {change(before, now)}."


@phrase
def opponent_set(dice: int, tier: int, harm: int) -> str:
    return f"An opponent with a usual pool of {dice}d{tier}, and {harm} Harm."


@phrase
def no_longer_an_opponent() -> str:
    return "No longer an opponent."


# By hand


@phrase
def name_ruling_foundation(name: str) -> str:
    return f"“{name}” is not a listed Skill, so name its ruling Foundation."


@phrase
def skill_stands(rating: int, practice: int) -> str:
    return f"Rating {rating}, with {practice} Practice."


@phrase
def skill_set(name: str) -> str:
    return f"{name} set"


@phrase
def skill_will_rise(name: str, needed: int) -> str:
    return f"The next rating takes {needed}, so {name} rises on its next roll that earns Practice."


@phrase
def skill_removed(name: str) -> str:
    return f"Removed {name}"


@phrase
def echo_exists(title: str) -> str:
    return f"An Echo called “{title}” is already carried."


@phrase
def echoes_weigh(weight: int, capacity: int) -> str:
    return f"Echoes weigh {weight}, with a capacity of {capacity}."


@phrase
def echoes_over_capacity(weight: int, capacity: int) -> str:
    return f"Echoes weigh {weight}, over the capacity of {capacity}: invoking one costs a die."


@phrase
def no_echo_left() -> str:
    return "No Echo is left: Decadence."


@phrase
def echo_added(title: str) -> str:
    return f"New Echo: {title}"


@phrase
def echo_edited(title: str) -> str:
    return f"Edited the Echo {title}"


@phrase
def echo_removed(title: str) -> str:
    return f"Removed the Echo {title}"


# The Tide


@predicate
def marker_off_the_bar(end: int) -> str:
    return f"must be from 0 to {end}"


@phrase
def rout(side: str) -> str:
    return f"Rout: {side}."


@phrase
def tide_placed(marker: int, end: int, routed: bool) -> str:
    return f"The Tide stands at {marker}, on a bar from 0 to {end}{': a rout' * routed}"


@phrase
def tide_moved(before: int, now: int, routed: bool) -> str:
    moved = f"Tide holds at {now}" if now == before else f"Tide {before} → {now}"
    return f"{moved}: a rout" if routed else moved


@phrase
def tide_has_ended(routed: str) -> str:
    return f"The Tide has ended in a rout of {routed}."


@phrase
def margin_steps(margin: int, size: int, steps: int, side: str) -> str:
    worth = f"{count(steps, 'step')} for {side}" if steps else "no step"
    return f"Margin {margin} ÷ size {size}: {worth}."


@phrase
def omen_step(omen: int | None, side: str) -> str:
    return f"Omen {omen}: 1 step for {side}."


# What a result's chips and turning points say


@phrase
def now_dead() -> str:
    return "Dead"


@phrase
def after_death() -> str:
    return "They roll no more. Undo takes it back."


@phrase
def now_alive() -> str:
    return "Alive again"


@phrase
def now_dying() -> str:
    return "Dying"


@phrase
def after_dying(exertion: int) -> str:
    if exertion:
        return "Every roll needs Exertion, and an empty pool is death."
    return "With no Exertion there is no roll: the Storyteller decides."


@phrase
def dying_gone() -> str:
    return "Stable"


@phrase
def now_rated(skill: str, rating: int) -> str:
    return f"{skill} rises to {rating}"


@phrase
def after_rising(skill: str, is_top: bool) -> str:
    return f"{skill} adds one more die from the next roll{', and is mastered' * is_top}."


@phrase
def practice_in(skill: str) -> str:
    return f"{skill} Practice"


@phrase
def harm_taken() -> str:
    return "Harm"


@phrase
def weight_of_echoes() -> str:
    return "Echo weight"
