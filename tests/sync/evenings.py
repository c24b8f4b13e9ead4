"""Evenings of random play over links that get lost, repeated and delayed, checked by the oracle.

PYTHONPATH=pyapp:tests python -m sync.evenings 10000
"""

import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from sync import oracle
from sync.choosing import names_in, step_for
from sync.devices import CAMPAIGN, Phone, Tablet
from wherewithal.dice import RandomDice
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import party_rules
from wherewithal.engine.effects import effect_rules
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import things_in
from wherewithal.engine.model.table import Sync, Table
from wherewithal.engine.outcome import STOPS
from wherewithal.games import TITLES, rules
from wherewithal.schema import dump
from wherewithal.sync import sending
from wherewithal.sync.state import membership_of

RUNS = 3
# A button names what it acts on by its id, in these arguments.
NAMING_A_THING = ("item", "other", "drop", "echo")


class Evening:
    """A tablet and phones. Play comes in short runs, and all devices agree between them."""

    def __init__(self, seed, game=None, phones=None):
        random = self.random = Random(seed)
        self.dice, self.tally = RandomDice(random), Counter()
        self.game = game = game or random.choice(list(TITLES))
        sheets = {game: rules(game).sample}
        names = ["ada", "bo"][: phones or random.randint(1, 2)]
        self.phones = {who: Phone(random, who, Character(who, sheets)) for who in names}
        campaign = Campaign(("local", "foe"), {"foe": Character("Foe", sheets)})
        self.tablet = Tablet(random, {CAMPAIGN: campaign, "local": Character("local", sheets)})
        self.members = [*names, "local"]
        # Updates that were sent at some time, and may arrive at any other.
        self.in_flight, self.questions = [], []
        self.sync()

    # Moves

    def _step(self, command, table, who, members):
        character = table.character(who)
        words = names_in(dump(character.sheets, brief=True)) or ["Rope"]
        step = step_for(command, rules(self.game).sheet, self.random, members, words)
        things = things_in(character)
        for key, value in step.items():
            named = [uid for uid, thing in things.items() if value in dump(thing).values()]
            if things and (key in NAMING_A_THING or (key == "ability" and named)):
                step[key] = self.random.choice(named or list(things))
        return {**step, "game": self.game}

    def _sheet_step(self, table, who):
        commands = list(rules(self.game).commands.by_name.values())
        edits = [each for each in commands if each.__name__ == "edit"]
        command = self.random.choice(edits if self.random.random() < 0.15 else commands)
        return {**self._step(command, table, who, ()), "who": who}

    def _table_step(self, table, who):
        chance = self.random.random()
        if chance < 0.6:
            return self._sheet_step(table, who)
        if chance < 0.7:
            step = self._sheet_step(table, who)
            return {"do": "everyone", "steps": [{k: v for k, v in step.items() if k != "who"}]}
        command = self.random.choice(list(party_rules(self.game).commands.by_name.values()))
        return self._step(command, table, who, [who, *self.members, "foe"])

    def _legal_move(self, device, who):
        """A random move that the rules allow there, with its dice already rolled."""
        campaign = CAMPAIGN if device is self.tablet else ""
        table = device.dispatcher.table(campaign)
        while True:
            step = self._table_step(table, who) if campaign else self._sheet_step(table, who)
            if not campaign:
                step.pop("hide_notes", None)
            with suppress(*STOPS):
                move = device.dispatcher.move(step, campaign)
                move, outcome = reducer.play(table._replace(sync=Sync()), move, self.dice)
                is_edit = step["do"] == "edit"
                shown = dump(table.character(step["who"]).sheet(self.game)) if is_edit else None
                return oracle.Made(move, oracle.verdict_of(move, outcome), shown)

    def play(self, device, who, *, may_close=False):
        """Gives the move, or None if the tab closed before any of it was stored."""
        made = self._legal_move(device, who)
        action = partial(device.dispatcher.play, made.move, None)
        if not may_close:
            action()
            return made
        device.closing_during(action)
        self.tally["tabs closed"] += 1
        histories = map(device.repo.history, device.repo.ids())
        return made if any(each.step(made.move.id, back=True) for each in histories) else None

    # Updates

    def _send(self, phone):
        self.in_flight.append((self.tablet, phone.update()))
        self.in_flight.append((phone, self.tablet.update_for([phone.who])))

    def _deliver_any(self):
        device, code = self.random.choice(self.in_flight[-6:])
        if self.random.random() < 0.2:
            device.closing_during(partial(device.open, code))
            self.tally["tabs closed"] += 1
        else:
            device.open(code)

    def _is_in_step(self, phone):
        seat = sending.followed_seats(self.tablet.table).get(phone.who)
        membership = membership_of(phone.character)
        return seat and membership and not seat.queue and not membership.requests

    def sync(self):
        waiting = list(self.phones.values())
        for phone in waiting:
            self.tablet.open(phone.update(), accepts=True)
        for _ in range(12):
            if not (waiting := [p for p in self.phones.values() if not self._is_in_step(p)]):
                return
            for phone in waiting:
                phone.open(self.tablet.update_for([phone.who]))
                self.questions += phone.answer_questions(self.dice)
                self.tablet.open(phone.update())
        raise AssertionError("The devices never stop talking")

    def _mishap(self, phone):
        chance = self.random.random()
        if chance < 0.25:
            self._send(phone)
            self._deliver_any()
        elif chance < 0.35 and self.in_flight:
            self._deliver_any()
        elif chance < 0.4:
            self.random.choice([phone, self.tablet]).reload()
        elif chance < 0.43:
            self.random.choice([phone, self.tablet]).move_to_a_new_device()
            self.tally["backups restored"] += 1

    def _undo(self, phone, made):
        """The GM's last move is taken back, perhaps after the phone has heard of it."""
        if self.random.random() < 0.5:
            self._send(phone)
            self._deliver_any()
        with suppress(*STOPS):
            self.tablet.undo(made[-1].move.id)
            made.append(made[-1]._replace(is_undo=True))
            self.tally["undone"] += 1

    # Checks

    def _one_device(self):
        table = self.tablet.table
        values = {key: table.get(key) for key in (CAMPAIGN, *self.members)}
        return Table({key: each.without_sync() for key, each in values.items()}.get, CAMPAIGN)

    def _sheets(self, table):
        return {who: oracle.comparable(table.character(who).sheets) for who in self.members}

    def _check_agreement(self):
        for who, phone in self.phones.items():
            copy = self.tablet.table.character(who)
            here, there = map(oracle.comparable, (copy.sheets, phone.character.sheets))
            assert here == there, f"The devices disagree: {_differences(here, there)}"

    def _orders(self, at_table, on_phone, who):
        ways = [at_table]
        if on_phone and effect_rules(self.game).turns:
            ways = oracle.ways_turns_may_pass_by(at_table, who)
        for way in ways:
            yield from oracle.orders(way, on_phone)

    def _judge(self, start, at_table, on_phone, who):
        self._check_agreement()
        if self.questions:
            return "asked"
        found, possible, is_open = self._sheets(self.tablet.table), [], False
        for order in self._orders(at_table, on_phone, who):
            table, keeps_the_facts = oracle.played_in_order(start, order)
            if self._sheets(table) == found:
                return "right"
            possible.append(self._sheets(table))
            is_open |= not keeps_the_facts
        if is_open:
            # In some order, one device would have refused a move or rolled it otherwise. Sync
            # never works a move out again, so one device cannot say what it should come to.
            return "undecided"
        steps = [
            ["undo" if m.is_undo else (m.move.step, m.move.faces) for m in each]
            for each in (at_table, on_phone)
        ]
        differences = [_differences(found, each) for each in possible]
        raise AssertionError(f"One device never ends so: {steps} {differences}")

    def run(self, at_table, on_phone, *, is_rough=False):
        """The GM and one player each make so many moves, and then all exchange updates."""
        phone, start = self.random.choice(list(self.phones.values())), self._one_device()
        self.questions, made = [], {self.tablet: [], phone: []}
        turns = [self.tablet] * at_table + [phone] * on_phone
        self.random.shuffle(turns)
        for device in turns:
            may_close = is_rough and self.random.random() < 0.1
            if move := self.play(device, phone.who, may_close=may_close):
                made[device].append(move)
            if move and is_rough and device is self.tablet and self.random.random() < 0.15:
                self._undo(phone, made[device])
            if is_rough:
                self._mishap(phone)
        self.sync()
        self.tally[self._judge(start, made[self.tablet], made[phone], phone.who)] += 1
        self.tally.update(f"asked: {kind}" for kind in self.questions[:1])

    def _check_an_old_backup(self, backup):
        """Going back to it must not make any phone take a move again."""
        before = [phone.character.sheets for phone in self.phones.values()]
        self.tablet.restore(backup)
        self.sync()
        self.tally["backups restored"] += 1
        assert [phone.character.sheets for phone in self.phones.values()] == before
        self._check_agreement()

    def play_through(self):
        for _ in range(RUNS):
            backup = self.tablet.backup() if self.random.random() < 0.1 else None
            self.run(self.random.randint(1, 3), self.random.randint(1, 2), is_rough=True)
            if backup:
                self._check_an_old_backup(backup)
        before = self._sheets(self.tablet.table)
        for device, code in self.in_flight:
            device.open(code)
        self._check_agreement()
        assert self._sheets(self.tablet.table) == before, "A late update changed something"
        return self.tally


def _differences(found, wanted):
    if isinstance(found, list) and isinstance(wanted, list):
        return [e for e in found if e not in wanted], [e for e in wanted if e not in found]
    if not (isinstance(found, dict) and isinstance(wanted, dict)):
        return f"{found} is not {wanted}"
    differing = [key for key in {**found, **wanted} if found.get(key) != wanted.get(key)]
    return {key: _differences(found.get(key), wanted.get(key)) for key in differing}


def pairs(seed, game, count=10):
    """One move on each device, with the sheet drifting from one pair to the next."""
    evening = Evening(seed, game, phones=1)
    for _ in range(count):
        evening.run(1, 1)
    return evening.tally


if __name__ == "__main__":
    first, total = int(sys.argv[2]) if sys.argv[2:] else 0, Counter()
    for number in range(1, int(sys.argv[1]) + 1):
        try:
            total += Evening(first + number).play_through()
        except Exception as error:
            total["FAILED"] += 1
            print(f"Evening {first + number} failed: {error!r}", flush=True)
        if number % 100 == 0:
            print(number, dict(total), flush=True)
    sys.exit(bool(total["FAILED"]))
