"""Evenings at a table with phones, played by the real engine over a link that cannot be trusted.

PYTHONPATH=pyapp:tests python -m devices.evenings 10000
"""

import gc
import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from random import Random

from sync.choosing import names_in, step_for
from wherewithal.devices import board, hearing, home, waiting
from wherewithal.devices.messages import News, code_of, read_message
from wherewithal.devices.replaying import STOPS
from wherewithal.devices.ties import dealt_of, seat_of, visits_of
from wherewithal.dice import Faces, RandomDice
from wherewithal.engine import reducer
from wherewithal.engine.campaign import Campaign
from wherewithal.engine.catalogue import party_rules
from wherewithal.engine.character import Character
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.engine.sharing import sharing_rules
from wherewithal.engine.table import Table
from wherewithal.games import TITLES, rules
from wherewithal.reading import compact
from wherewithal.schema import dump
from wherewithal.store import backups, links, parcels, undoing
from wherewithal.store.formats import FIRST_CAMPAIGN as TABLE
from wherewithal.store.histories import lines_of
from wherewithal.store.ledger import Ledger
from wherewithal.store.record import Record
from wherewithal.store.shelf import Shelf
from wherewithal.store.storage import MemoryStorage

ACTIONS = 70
SECRET = "Secret7f3"
SCENES = {
    "kodranni": {
        "myths": [{"title": "The Ford", "forced_exertion": True, "tier_step": 1, "practice": 1}],
        "omens": [{"face": face, "meaning": "Rain"} for face in range(1, 11)],
        "tide": {"weight_a": 9, "weight_b": 9},
    }
}


def wealth(*values):
    """The relics and the money in these characters and campaigns."""
    text = compact([dump(each, brief=True) for each in values])
    money = sum(map(int, re.findall(r'"money":(\d+)', text)))
    return Counter(re.findall(r'"name":"(Relic \w+)"', text)) + Counter(money=money)


def character(name, game):
    sheet = dict(rules(game).sample)
    if game == "meteor":
        sheet["items"] = [{"name": f"Relic {name}{n}", "bulky": n == 0} for n in range(5)]
        sheet["money"] = 20
    return Character(name, {game: sheet}, notes=SECRET)


class Device:
    def __init__(self, random, values):
        self.random, self.storage = random, MemoryStorage()
        self.now = random.randrange(10**12, 3 * 10**12)
        # By character, the moves that a log merged with their repeats, and so a backup left out.
        self.repeated = defaultdict(Counter)
        self.switch_on()
        self.shelf.save([Record(key, value) for key, value in values.items()])

    def clock(self):
        """It is wrong, and now and then it is put back or forward by days."""
        self.now += self.random.randint(-(10**9), 10**9) if self.random.random() < 0.02 else 700
        return self.now

    def reload(self):
        self.shelf = Shelf(self.storage, self.clock)
        self.ledger = Ledger(self.shelf)
        self.ledger.on_tied = partial(waiting.note_move, self.shelf)
        self.ledger.afar = lambda who, game: (
            board.shared_afar(record, game) if (record := self.shelf.get(who)) else None
        )
        self.ledger.settle()

    def change_for_a_new_one(self):
        """All that comes along is a backup."""
        for who in self.shelf.ids():
            shown = {entry.id[1:] for entry in self.shelf.entries(who)}
            self.repeated[who] += {k: n for k, n in self.logged(who).items() if k not in shown}
        text = backups.write_backup(self.shelf, list(map(self.shelf.get, self.shelf.ids()))).text
        self.storage = MemoryStorage()
        self.switch_on()
        found = backups.read_backup(text.encode())
        parcels.take_in(self.ledger, found, {each.id: "add" for each in found}, "a backup")

    def logged(self, who):
        """The table's moves. From lines, not entries, since a log shows two with one id as one."""
        lines = "\n".join(lines_of(self.storage, who, self.shelf.history(who)))
        return Counter(re.findall(r'"id":"~(<?[\w-]+)"', lines))

    def switch_on(self):
        self.reload()
        self.shelf.settings["device"] = f"device{self.random.getrandbits(32)}"

    def travel(self, ids):
        back = self.random.random() < 0.5 or not undoing.next_step(self.shelf, ids, back=False)
        if found := undoing.next_step(self.shelf, ids, back=back):
            with suppress(*STOPS):
                undoing.travel(self.ledger, *found, back=back)


class Evening:
    def __init__(self, seed, game=None):
        random = self.random = Random(seed)
        self.dice = RandomDice(random)
        self.game = game = game or random.choice([*TITLES, "meteor"])
        names = "ABCDEF"[: random.randint(1, 6)]
        self.phones = {who: Device(random, {who: character(who, game)}) for who in names}
        foe = Character("Foe", {game: rules(game).sample}, notes=SECRET)
        shared = {game: SCENES.get(game, {})}
        campaign = Campaign((*names, "local"), {"foe": foe}, shared, notes=SECRET)
        self.tablet = Device(random, {TABLE: campaign, "local": character("local", game)})
        self.ids = [*names, "local", "foe"]
        self.in_flight, self.tally = [], Counter()
        # Every move that ever waited, by its character and number.
        self.sent = {}
        for who in names:
            self.deliver(None, self.hand_over(who))
        self.wealth = self.held()

    def record(self, who):
        return self.phones[who].shelf.get(who)

    def held(self):
        own = (self.tablet.shelf.get(key).value for key in (TABLE, "local"))
        return wealth(*own, *(self.record(who).value for who in self.phones))

    def accounted(self, who, act):
        """What a player does to their own things is no loss, so it goes into the books."""
        before = wealth(self.record(who).value)
        act()
        self.wealth.update(wealth(self.record(who).value))
        self.wealth.subtract(before)

    def step(self, commands, who, ledger, members):
        command = self.random.choice(list(commands.by_name.values()))
        table = ledger.table(TABLE * bool(members))
        things = names_in(dump(table.character(who).sheets, brief=True))
        if members:
            things += names_in(dump(table.campaign.shared, brief=True))
        things = things or ["Rope"]
        return step_for(command, rules(self.game).sheet, self.random, members, things)

    def play_at_home(self, who):
        ledger = self.phones[who].ledger
        step = self.step(rules(self.game).commands, who, ledger, ())
        with suppress(*STOPS):
            ledger.play(ledger.move({**step, "game": self.game, "who": who}), self.dice)
            self.tally["moves at home"] += 1

    def roll_in_the_scene(self, who):
        """A roll on a phone is the one that the table would have made, as it was last heard."""
        ledger, record = self.phones[who].ledger, self.record(who)
        if self.game != "kodranni" or not (shared := board.shared_afar(record, self.game)):
            return
        myth = self.random.choice([None, *(each.title for each in shared.myths)])
        step = {"do": "roll", "who": who, "foundation": "strength", "myth": myth, "against": 1}
        move = ledger.move({**step, "game": self.game})
        there = {who: record.value, TABLE: Campaign((who,), shared={self.game: shared})}
        with suppress(*STOPS):
            move, wanted = reducer.play(Table(there.get, TABLE), move, self.dice)
            outcome = ledger.play(move, None)
            assert (outcome.message, self.record(who).value) == (
                wanted.message,
                wanted.sheet.get(who),
            )
            self.tally["rolls with a Myth"] += bool(myth)

    def replace_device(self, device):
        device.change_for_a_new_one()
        self.tally["backups restored"] += 1

    def table_step(self):
        ledger, who, game = self.tablet.ledger, self.random.choice(self.ids), self.game
        kind = self.random.random()
        if kind < 0.1 and game == "meteor":
            return {"do": "strike", "attackers": [{"who": "foe"}], "targets": [who], "game": game}
        if kind < 0.4 and party_rules(game).commands.by_name:
            commands = party_rules(game).commands
            step = self.step(commands, who, ledger, self.ids)
            return {**step, "game": game} | ({"who": who} if "who" in step else {})
        step = {**self.step(rules(game).commands, who, ledger, self.ids), "game": game}
        return {**step, "who": who} if kind < 0.9 else {"do": "everyone", "steps": [step]}

    def play_at_table(self):
        """Anything that the rules allow, except what makes or destroys relics or money."""
        ledger = self.tablet.ledger
        for _ in range(5):
            move, table = ledger.move(self.table_step(), TABLE), ledger.table(TABLE)
            with suppress(*STOPS):
                move, outcome = reducer.play(table, move, self.dice)
                changes = outcome.sheet.changes_from(table)
                if wealth(*changes.values()) == wealth(*map(table.get, changes)):
                    ledger.play(move, None)
                    self.tally[f"{self.game} {move.step['do']}"] += 1
                    return

    def call(self):
        members = board.members_of(self.tablet.ledger, TABLE)
        if calls := list(sharing_rules(self.game).calls):
            with suppress(*STOPS):
                waiting.call_for(self.tablet.shelf, members, self.game, self.random.choice(calls))

    def offer(self, seen, record):
        if not (offers := board.offers(seen, record.id, record.character)):
            return None
        offer = self.random.choice(offers)
        numbers = {key: self.random.randint(1, 15) for key in offer.numbers}
        return offer._replace(step={**offer.step, **numbers})

    def give_at_table(self):
        ledger, giver = self.tablet.ledger, self.random.choice(self.ids[:-1])
        if offer := self.offer(board.board_of(ledger, TABLE), ledger.shelf.get(giver)):
            with suppress(*STOPS):
                ledger.play(ledger.move(offer.step, TABLE))

    def spend(self, who):
        """Pull the ground from under a gift: use up money, lose an item, or fill the pack."""
        ledger, sheet = self.phones[who].ledger, self.record(who).character.sheets[self.game]
        if self.game == "meteor":
            steps = [{"do": "remove_item", "item": item.id} for item in sheet.items[:2]]
            steps += [{"do": "add_item", "name": "Crate", "bulky": True}] * 2
            steps += [{"do": "adjust_money", "amount": -sheet.money}]
            with suppress(*STOPS):
                step = {**self.random.choice(steps), "game": self.game, "who": who}
                ledger.play(ledger.move(step))

    def request(self, who):
        record = self.record(who)
        for seat, visit in visits_of(record).items():
            if offer := self.offer(visit.board, record):
                home.request(self.phones[who].shelf, record, seat, offer)
                self.tally["requests"] += 1

    def decide(self, who, *, must=False):
        shelf = self.phones[who].shelf
        for seat, sent in home.undecided(self.record(who)):
            decide = partial(home.decide, shelf, self.record(who), seat, sent.number)

            def finish(decide=decide):
                try:
                    decide(Faces(then=self.dice))
                except NeedsChoiceError as need:
                    decide(Faces(then=self.dice), {need.argument: next(iter(need.options))})

            try:
                if sent.kind != "refund" and self.random.random() < 0.3:
                    decide(None)
                else:
                    self.accounted(who, finish) if sent.steps else finish()
                    self.tally["finished by hand"] += 1
            except STOPS:
                if must and sent.kind == "refund":
                    self.accounted(who, partial(self.make_room, self.phones[who].ledger, who))
                elif must:
                    decide(None)

    def make_room(self, ledger, who):
        step = {"do": "edit", "game": self.game, "who": who, "values": {"items": []}}
        ledger.play(ledger.move(step))

    def hand_over(self, who):
        return home.hand_over(self.phones[who].shelf, self.record(who))

    def news(self, *names):
        records = [self.tablet.shelf.get(who) for who in names]
        return code_of(board.news_for(self.tablet.ledger, TABLE, records))

    def deliver(self, to, code):
        assert SECRET not in compact(links.unpack(code)[0])
        message = read_message(code)
        if isinstance(message, News):
            home.take_news(self.phones[to].shelf, message)
        else:
            standing = hearing.standing(self.tablet.shelf, message)
            assert standing in ("new", "same", "ahead", "behind"), standing
            if standing != "behind":
                hearing.hear(self.tablet.ledger, message, TABLE)
        self.note_waiting()

    def note_waiting(self):
        for who in self.phones:
            if seat := seat_of(self.tablet.shelf.get(who)):
                self.sent |= {(who, each.sent.number): each.sent for each in seat.waiting}

    def carry(self):
        """Any one of the codes under way arrives, or is lost, or arrives and will come again."""
        if self.in_flight:
            place, luck = self.random.randrange(len(self.in_flight)), self.random.random()
            to, code = self.in_flight[place] if luck < 0.2 else self.in_flight.pop(place)
            if luck < 0.85:
                self.deliver(to, code)

    def act(self):
        who, fly = self.random.choice(list(self.phones)), self.in_flight
        phone = self.phones[who]
        actions = [
            (14, partial(self.accounted, who, partial(self.play_at_home, who))),
            (3, partial(self.accounted, who, partial(phone.travel, [who]))),
            (20, self.play_at_table),
            (6, partial(self.tablet.travel, [TABLE, *self.ids[:-1]])),
            (1, self.call),
            (12, self.give_at_table),
            (7, partial(self.accounted, who, partial(self.spend, who))),
            (5, partial(self.request, who)),
            (4, partial(self.decide, who)),
            (9, lambda: fly.append((None, self.hand_over(who)))),
            (7, lambda: fly.append((who, self.news(who)))),
            (2, lambda: fly.extend((each, self.news(*self.phones)) for each in self.phones)),
            (24, self.carry),
            (3, phone.reload),
            (2, self.tablet.reload),
            (4, partial(self.roll_in_the_scene, who)),
            (0.5, partial(self.replace_device, phone)),
            (1, partial(self.replace_device, self.tablet)),
        ]
        self.random.choices([each for _, each in actions], [weight for weight, _ in actions])[0]()
        self.note_waiting()

    def is_settled(self):
        seats = [seat_of(self.tablet.shelf.get(who)) for who in self.phones]
        asked = (d.requests for who in self.phones for d in dealt_of(self.record(who)).values())
        return not any(seat.waiting or seat.owed for seat in seats) and not any(asked)

    def last_exchange(self):
        for _ in range(12):
            for who in self.phones:
                self.deliver(who, self.news(who))
                self.decide(who, must=True)
                self.deliver(None, self.hand_over(who))
            if self.is_settled():
                return
            if any(seat_of(self.tablet.shelf.get(who)).owed for who in self.phones):
                before = self.held()
                self.make_room(self.tablet.ledger, "local")
                self.wealth.subtract(before - self.held())
        raise AssertionError("The devices never settled")

    def check(self):
        for who, phone in self.phones.items():
            own, seat = self.record(who), self.tablet.shelf.get(who)
            assert seat.character.sheets == own.character.sheets
            assert (own.character.notes, seat.character.notes) == (SECRET, "")
            applied = phone.logged(who) + phone.repeated[who]
            moves = [sent for (key, _), sent in self.sent.items() if key == who]
            assert all(applied[sent.id] <= 1 for sent in moves)
            missing = Counter(s.headline for s in moves if not applied[s.id] and s.kind != "call")
            for device in (phone, self.tablet):
                shown = Counter(entry.headline for entry in device.shelf.entries(who))
                assert all(shown[f"Skipped: {words}"] >= n for words, n in missing.items())
            self.tally.update(sent=len(moves), skipped=missing.total())
            self.tally.update(sent.kind for sent in moves if sent.kind)
        assert self.held() == +self.wealth, (self.held() - self.wealth, self.wealth - self.held())

    def play(self):
        for _ in range(ACTIONS):
            self.act()
        self.last_exchange()
        self.check()
        # Whatever is still under way arrives late, and changes nothing.
        before = [self.record(who).value for who in self.phones], self.held()
        for to, code in self.in_flight:
            self.deliver(to, code)
        for device in (self.tablet, *self.phones.values()):
            device.reload()
        assert ([self.record(who).value for who in self.phones], self.held()) == before
        assert all(
            self.tablet.shelf.get(w).data["sheets"] == self.record(w).data["sheets"]
            for w in self.phones
        )
        return self.tally


if __name__ == "__main__":
    # Nearly all that is made is freed by its count, and looking for cycles is a tenth of the run.
    gc.set_threshold(50_000)
    first, total = int((sys.argv[2:] or [0])[0]), Counter()
    for number in range(1, int(sys.argv[1]) + 1):
        try:
            total += Evening(first + number).play()
        except Exception as error:
            total["FAILED"] += 1
            print(f"Evening {first + number} failed: {error!r}", flush=True)
        if number % 100 == 0:
            print(
                f"{number} evenings, {total['sent']} moves sent, {total['FAILED']} failed",
                flush=True,
            )
    print(dict(sorted(total.items())))
    sys.exit(bool(total["FAILED"]))
