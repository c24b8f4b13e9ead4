"""Reading what follows dice: explosions, rerolls, keeping, counting and advantage."""

from wherewithal.dice import refusals
from wherewithal.dice.refusals import NotationError
from wherewithal.dice.scanner import (
    COMMENT,
    COMPARISON,
    COUNT,
    NO_LETTER,
    WORD_END,
    Scanner,
    comparison,
    number,
)
from wherewithal.dice.tree import Group, Node, Pool, Reroll, Selection, Target, pools, replaced

HIGH = "highest|higher|high|best|top|largest"
LOW = "lowest|lower|low|worst|bottom|smallest"
ADVANTAGE = "advantage|adv"
DISADVANTAGE = "disadvantage|disadv|disad|dis"
# An "exploding arrow" is a label.
EXPLODING = (
    r"explodes?|exploding(?!\s+(?!(?:on|once|dice|damage|dmg|keep|drop|sixes|tens)\b)[^\W\d])"
)

# Words may follow a comma: "4d6, drop lowest".
_THEN = r"\s*(?:,\s*)?"
_NO_DICE_NEXT = r"(?!\d|\s*[dwk][\d%])"
_CODE_END = rf"(?:{NO_LETTER}|(?=cs|(?:ro?|[xt])\d))"

_ADVANTAGE = (
    rf"{_THEN}([(\[]\s*)?(?:(?:with|at|w/)\s*)?(?:({ADVANTAGE})|{DISADVANTAGE}){WORD_END}\.?"
    r"(?(1)\s*[)\]])"
)
_EXPLOSION = (
    rf"\s*(?:!|i?e(?=\d))(\d+)?|{_THEN}(?:{EXPLODING}){WORD_END}"
    r"(?:\s*(?:on\s*)?(\d+)s?\b|\s+dice\b|(?!\s+(?:on|once|sixes|tens)\b))"
)
_REROLL = (
    rf"(?:\s*(?:rr|r(?P<o>o)?)|{_THEN}re-?roll(?:ing)?\s*+(?P<first>once)?)"
    rf"\s*+(?P<comparison>{COMPARISON})?\s*+(?P<face>\d+|one|two)(?:['’]?s)?(?:{WORD_END}|(?<=\d))"
)
_ANOTHER_FACE = rf"\s*(?:rr|ro?|(?:,|and|&|or)\s*)(\d+|two){_NO_DICE_NEXT}(?:['’]?s\b)?"
# A bare k or d needs to touch the dice or have a number: "d6 k" has a label, "5d6 d4" is unclear.
_SELECTION = (
    rf"(?:\s*([kd][hl])|([kd])|\s+(k(?=\s*\d)|d(?=1\b))){_CODE_END}(?:\s*(\d+){_NO_DICE_NEXT})?"
)
_SELECTION_IN_WORDS = (
    rf"{_THEN}(?:(?:(?P<keep>keep(?:ing)?)|(?P<drop>drop(?:ping)?|discard)|(?P<take>take))\s*)?"
    rf"(?:the\s+)?(?:(?P<before>{COUNT}){_NO_DICE_NEXT}\s*)?"
    rf"(?:(?P<end>(?P<high>{HIGH})|{LOW}){WORD_END}(?:\s*(?P<after>{COUNT}){_NO_DICE_NEXT})?)?"
    rf"(?:\s*(?:dice|die|rolls?){WORD_END})?"
)
_TARGET = rf"\s*(?:cs\s*)?({COMPARISON})\s*(\d*)"


def with_endings(scanner: Scanner, pool: Pool) -> Pool:
    """Returns the pool with all the endings that come next applied, in any order."""
    while changed := _next_ending(scanner, pool):
        pool = changed
    return _checked(pool)


def _next_ending(scanner: Scanner, pool: Pool) -> Pool | None:
    if scanner.peek(COMMENT):
        return None
    for read in (_selection, _target, _explosion, _reroll, _selection_in_words, _own_advantage):
        if changed := read(scanner, pool):
            return changed
    return None


def with_endings_in_braces(scanner: Scanner, group: Group) -> Group:
    pool = Pool((group,))
    while changed := _explosion(scanner, pool) or _reroll(scanner, pool):
        pool = changed
    if group.fate:
        raise NotationError(refusals.fate_ending())
    return pool.groups[0]


def take_advantage(scanner: Scanner, root: Node | None = None) -> Selection | None:
    """Take "adv" or "dis", unless it only describes dice of `root` that already have it."""
    match = scanner.peek(_ADVANTAGE)
    if not match or (root is not None and has_advantage(root, highest=bool(match[2]))):
        return None
    scanner.at = match.end()
    return Selection("kh" if match[2] else "kl", 1)


def has_advantage(root: Node, *, highest: bool) -> bool:
    candidates = _advantage_pools(root)
    return bool(candidates) and all(
        pool.selection and pool.selection.keeps_highest == highest for pool in candidates
    )


def with_advantage(root: Node, selection: Selection) -> Node:
    candidates = _advantage_pools(root)
    if len(candidates) != 1:
        raise NotationError(refusals.unclear_advantage())
    return replaced(root, candidates[0], _rolled_twice(candidates[0], selection))


def _advantage_pools(root: Node) -> list[Pool]:
    """The dice that advantage could be meant for: in d20+d4 it is the d20."""
    return [pool for pool in pools(root) if pool.sides == 20] or pools(root)


def _rolled_twice(pool: Pool, selection: Selection) -> Pool:
    # People write "2d20 adv" for the same roll, but "2d6 adv" differs from game to game.
    group = pool.groups[0]
    is_two_d20 = pool.size == 2 and group.number == 2 and group.sides == 20
    if pool.selection or not (pool.size == 1 or is_two_d20):
        raise NotationError(refusals.unclear_advantage())
    return Pool((group._replace(number=2),), selection, pool.target)


def _own_advantage(scanner: Scanner, pool: Pool) -> Pool | None:
    """Advantage in the middle of a roll is for the dice before it."""
    if pool.selection or not scanner.peek(rf"{_ADVANTAGE}\s*(?:[-+*/)<>=≥≤]|\[|x\s*\d)"):
        return None
    if pool.sides != 20 and scanner.peek(rf"{_ADVANTAGE}\s*(?:{COMPARISON})"):
        return None
    selection = take_advantage(scanner)
    return _rolled_twice(pool, selection) if selection else None


def _explosion(scanner: Scanner, pool: Pool) -> Pool | None:
    if all(group.explodes for group in pool.groups) or not (match := scanner.take(_EXPLOSION)):
        return None
    face = match[1] or match[2]
    if face and any(group.sides != int(face) for group in pool.groups):
        raise NotationError(refusals.explosion_face())
    return pool._replace(groups=tuple(group._replace(explodes=True) for group in pool.groups))


def _reroll(scanner: Scanner, pool: Pool) -> Pool | None:
    if any(group.reroll for group in pool.groups) or not (match := scanner.take(_REROLL)):
        return None
    target = Target(comparison(match["comparison"] or "="), number(match["face"]))
    # "r1r2" and "reroll 1s and 2s" are r<=2.
    while (more := scanner.peek(_ANOTHER_FACE)) and number(more[1]) == target.number + 1:
        is_run = target == ("=", 1) or target.comparison == "<="
        code = more[0].strip().lower()
        if not is_run or (code[0] == "r" and (code[1] == "o") != bool(match["o"])):
            break
        scanner.at, target = more.end(), Target("<=", target.number + 1)
    once = scanner.take(rf"\s*once{WORD_END}") or match["o"] or match["first"]
    reroll = Reroll(target, bool(once))
    return pool._replace(groups=tuple(group._replace(reroll=reroll) for group in pool.groups))


def _selection(scanner: Scanner, pool: Pool) -> Pool | None:
    if pool.selection:
        return None
    if match := scanner.take(r"-([lh])(?![\w'’-])"):
        return pool._replace(selection=Selection(f"d{match[1].lower()}", 1))
    if not (match := scanner.take(_SELECTION)):
        return None
    code = match[1] or {"k": "kh", "d": "dl"}[(match[2] or match[3]).lower()]
    return pool._replace(selection=Selection(code.lower(), number(match[4] or "1")))


def _selection_in_words(scanner: Scanner, pool: Pool) -> Pool | None:
    match = scanner.peek(rf"(?={_THEN}[a-z]){_SELECTION_IN_WORDS}")
    if not match or (match["before"] and match["after"]):
        return None
    count, verb = match["before"] or match["after"], match["keep"] or match["drop"]
    start, scanner.at = scanner.at, match.end()
    # "keep watch", "take 10" and "high jump" are labels, so they must be left unread.
    if match["end"]:
        is_firm = (verb or match["take"]) and match["end"].lower().endswith(("st", "er"))
        is_last = not scanner.peek(r"\s*[^\W\d]")
        is_clear = verb or count or match["end"].lower() not in ("top", "bottom")
        is_meant = is_firm or (verb and count) or (is_last and is_clear and pool.size > 1)
    else:
        is_meant = verb and count
    if is_meant:
        highest = match["high"] if match["end"] else not match["drop"]
        code = ("d" if match["drop"] else "k") + ("h" if highest else "l")
        chosen = pool._replace(selection=Selection(code, number(count or "1")))
        if not pool.selection:
            return chosen
        # In "4d6kh3 drop lowest" the words only repeat the code, so they change nothing.
        if (chosen.kept, code in ("kh", "dl")) == (pool.kept, pool.selection.keeps_highest):
            return pool
    scanner.at = start
    return None


def _target(scanner: Scanner, pool: Pool) -> Pool | None:
    # Nobody counts Fate dice, so a comparison after them is left to test the total.
    if pool.target or pool.groups[0].fate:
        return None
    if (match := scanner.peek(r"\s*(?:tn?|target)\s*(\d+)")) and int(match[1]) <= pool.sides:
        scanner.at = match.end()
        return pool._replace(target=Target(">=", int(match[1])))
    if not (match := scanner.take(_TARGET)):
        return None
    if not match[2]:
        raise NotationError(refusals.target_missing())
    return pool._replace(target=Target(comparison(match[1]), number(match[2])))


def _checked(pool: Pool) -> Pool:
    for group in pool.groups:
        _check_group(group)
    if pool.selection and not 1 <= pool.kept <= pool.size:
        code, count = pool.selection
        raise NotationError(refusals.bad_selection(code[0] == "k", count, pool.size))
    if pool.target and any(group.explodes for group in pool.groups):
        # Other rollers disagree on whether 3d6!>5 counts dice or explodes on a 5.
        raise NotationError(refusals.exploding_count())
    return pool


def _check_group(group: Group) -> None:
    if group.fate and (group.explodes or group.reroll):
        raise NotationError(refusals.fate_ending())
    if group.explodes and group.sides == 1:
        raise NotationError(refusals.endless_explosion())
    if not group.reroll:
        return
    if group.explodes:
        raise NotationError(refusals.exploding_reroll())
    lost = len(group.reroll.target.faces(group.sides))
    if not lost:
        raise NotationError(refusals.reroll_of_none(group.sides))
    if lost == group.sides:
        raise NotationError(refusals.reroll_of_all(group.sides))
