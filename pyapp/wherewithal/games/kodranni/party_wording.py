"""The sentences of Kodranni's party commands. A function's name is the kind of what it says."""

from collections.abc import Sequence

from wherewithal.text.words import change, count, listed, phrase, predicate, remark, signed


@remark
def scene_omen(face: int | None, meaning: str, roller: str) -> str:
    return f"{f'{roller}’s ' * bool(roller)}Omen {face} in this scene: {meaning}."


@phrase
def omen_set(face: int, meaning: str | None) -> str:
    return f"Omen {face}: {meaning or 'no meaning'}"


@phrase
def no_tide() -> str:
    return "No Tide is running."


@phrase
def tide_ends() -> str:
    return "The Tide ends"


@phrase
def cannot_roll(name: str, reason: str) -> str:
    return f"{name}: {reason}"


@phrase
def wins(name: str, margin: int) -> str:
    return f"{name} wins by {margin}"


@phrase
def tie() -> str:
    return "The opposed roll is a tie"


@phrase
def harm_suggested(name: str, harm: int, kind: str) -> str:
    return f"Suggested Harm for {name}: {harm} {kind}."


@phrase
def harm_worked_out(margin: int, protection: int, why: str) -> str:
    return f"Margin {margin} ÷ protection {protection}: {why}."


@phrase
def from_armour(armour: str, donned: bool) -> str:
    return "no armour" if armour == "none" else f"{armour} armour{', not donned' * (not donned)}"


@phrase
def from_no_axis() -> str:
    return "no axis was named"


@phrase
def from_reputation(lead: int, axis: str) -> str:
    return f"{count(lead, 'tier') if lead > 0 else 'no'} higher in {axis}"


@phrase
def marks_of(name: str, marks: int) -> str:
    return f"{name}: {count(marks, 'Mark')}."


@phrase
def with_rout(headline: str, side: str) -> str:
    return f"{headline}. Rout: {side}"


@phrase
def same_side(side: str) -> str:
    return f"The Tide holds: both are with {side}"


@phrase
def opposes_self(name: str) -> str:
    return f"{name} cannot be on both sides of a roll."


@predicate
def pool_or_foundation() -> str:
    return "cannot be given with a pool"


@phrase
def plain_pool_only() -> str:
    return "A pool that the Storyteller names takes no Skill, Echo or Myth."


@phrase
def rolled_for(person: str | None, verdict: str) -> str:
    return f"{person or 'The Storyteller'}: {verdict}"


@phrase
def is_dead(name: str) -> str:
    return f"{name} is dead."


# Fortunes and the Diagram


@phrase
def fortune_set(fortune: str, before: int, now: int, name: str) -> str:
    return f"{fortune.title()} {change(before, now)}: {name}"


@predicate
def listed_twice(name: str) -> str:
    return f"lists “{name}” twice"


@predicate
def names_no_axis(axis: str) -> str:
    return f"names “{axis}”, which is not an axis"


@phrase
def no_such_axis(axis: str) -> str:
    return f"The Diagram has no axis called “{axis}”."


@phrase
def placed(person: str, axis: str, tier: str | None) -> str:
    return f"{person} is {tier.title()} in {axis}" if tier else f"{person} has no tier in {axis}"


@phrase
def rank_before(tier: str) -> str:
    return f"They were {tier.title()}."


@phrase
def left_axis(axis: str) -> str:
    return f"They give up their tier in {axis}."


@phrase
def no_longer_an_outsider() -> str:
    return "They are no longer an Outsider."


@phrase
def crowned(person: str | None) -> str:
    return f"{person} is the Ruler" if person else "There is no Ruler"


@phrase
def deposed(person: str) -> str:
    return f"{person} no longer rules."


@phrase
def set_apart(person: str) -> str:
    return f"{person} is an Outsider"


@phrase
def not_on_the_diagram(person: str) -> str:
    return f"{person} is not on the Diagram."


@phrase
def already_on_the_diagram(person: str) -> str:
    return f"{person} is already on the Diagram."


@phrase
def person_removed(person: str) -> str:
    return f"{person} is taken off the Diagram"


@phrase
def renamed(old: str, new: str) -> str:
    return f"{old} is now called {new}"


@phrase
def axis_exists(name: str) -> str:
    return f"The Diagram already has an axis called “{name}”."


@phrase
def too_many_axes(most: int) -> str:
    return f"The Diagram has at most {most} axes."


@phrase
def axis_added(name: str) -> str:
    return f"New axis: {name}"


@phrase
def axis_removed(name: str) -> str:
    return f"Removed the axis {name}"


@phrase
def tiers_lost(people: Sequence[str]) -> str:
    return f"With it go the tiers of {listed(people)}."


# Myths


@predicate
def face_listed_twice(face: int) -> str:
    return f"give face {face} two meanings"


@phrase
def no_such_myth(title: str) -> str:
    return f"The community has no Myth called “{title}”."


@phrase
def myth_has_faded(title: str) -> str:
    return f"The Myth “{title}” has faded. Only the three newest are active."


@phrase
def myth_exists(title: str) -> str:
    return f"The community already has a Myth called “{title}”."


@phrase
def myth_added(title: str) -> str:
    return f"New Myth: {title}"


@phrase
def myth_edited(title: str) -> str:
    return f"Edited the Myth {title}"


@phrase
def myth_removed(title: str) -> str:
    return f"Removed the Myth {title}"


@phrase
def myth_fades(title: str) -> str:
    return f"“{title}” fades."


@phrase
def myth_returns(title: str) -> str:
    return f"“{title}” is active again."


@phrase
def myth_effects(effects: Sequence[str]) -> str:
    return f"{'; '.join(effects)}." if effects else "It has no effect on the rules."


@phrase
def free_exertion() -> str:
    return "One free Exertion die"


@phrase
def forced_exertion() -> str:
    return "Drains 1 Exertion"


@phrase
def tier_step(step: int) -> str:
    return f"Dice one tier {'up' if step > 0 else 'down'}"


@phrase
def myth_practice(points: int, skills: Sequence[str]) -> str:
    return f"{signed(points)} Practice in {listed(skills or ['any Skill'])}"


@phrase
def quick_study(skills: Sequence[str]) -> str:
    return f"Quick study in {listed(skills or ['any Skill'])}"


@phrase
def tide_steps(steps: int) -> str:
    return f"{count(steps, 'step')} when a Tide starts"


@phrase
def myth_trait(trait: str) -> str:
    return f"Everyone has the Trait {trait}"


@phrase
def myth_steps(title: str, steps: int, side: str) -> str:
    return f"The Myth “{title}” adds {count(steps, 'step')} for {side}."


# Echoes


@phrase
def already_carries(name: str, title: str) -> str:
    return f"{name} already carries “{title}”."


@phrase
def individual_is_not_shared() -> str:
    return "Only a Group or Pivotal Echo can be shared."


@phrase
def echo_shared(name: str, title: str) -> str:
    return f"{name} shares “{title}”"


@phrase
def resolves(name: str, title: str) -> str:
    return f"{name} resolves “{title}”"


@phrase
def echo_resolved(title: str) -> str:
    return f"Resolved: {title}"


@phrase
def lets_go(name: str) -> str:
    return f"{name} lets it go."


@phrase
def trait_gained(trait: str) -> str:
    return f"New Trait: {trait}."


@phrase
def pivotal_needs_fortune() -> str:
    return "A Pivotal Echo shifts a Fortune: name which, and which way."


@phrase
def ancestor_lives(name: str) -> str:
    return f"{name} is alive. Only the dead leave a Legacy."


@phrase
def legacy_claimed(heir: str, ancestor: str, title: str) -> str:
    return f"{heir} claims the Legacy of {ancestor}: “{title}”"


# What a result's chips and turning points say


@phrase
def the_tide() -> str:
    return "Tide"


@phrase
def now_routed(side: str) -> str:
    return f"Rout: {side}"


@phrase
def after_rout() -> str:
    return f"{tide_is_over()} End it, or step it back."


@phrase
def tide_stands(ours: int, theirs: int) -> str:
    return f"Tide {ours} vs {theirs}"


@phrase
def tide_is_over() -> str:
    return "No roll moves the Tide now."


@phrase
def now_ruler() -> str:
    return "Ruler"


@phrase
def after_crowning() -> str:
    return "They stand above every tier, on every axis."


@phrase
def now_ranked(tier: str, axis: str) -> str:
    return f"{tier.title()} in {axis}"


@phrase
def after_ranking(axis: str) -> str:
    return f"In {axis}, a lead in tiers protects against mental and social Harm."


@phrase
def now_told() -> str:
    return "New Myth"


@phrase
def after_myth(faded: Sequence[str]) -> str:
    return "The community lives by it from now on." + "".join(
        f" “{title}” fades." for title in faded
    )
