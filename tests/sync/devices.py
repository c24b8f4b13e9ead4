"""Devices without screens, for simulations: a store, the real dispatcher, and links as text."""

from contextlib import suppress
from itertools import count

from store.closing import Closed, ClosingStore
from wherewithal.dice import RefusedError
from wherewithal.engine.outcome import STOPS, NeedsChoiceError
from wherewithal.store import undo
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.transfer import backups, imported_records
from wherewithal.sync import player, receiving, sending
from wherewithal.sync.hooks import DeviceSync
from wherewithal.sync.protocol import read_message

CAMPAIGN = "party.simulated"


class Device:
    def __init__(self, random, values):
        self.random = random
        self.now = random.randrange(10**12, 3 * 10**12)
        self._start_empty()
        self.repo.save([Record(key, value) for key, value in values.items()])

    def _start_empty(self):
        self.store = ClosingStore({})
        self.reload()
        self.repo.settings.device = f"device{self.random.getrandbits(32)}"

    def _clock(self):
        """It is wrong, and now and then it jumps by days."""
        is_jump = self.random.random() < 0.02
        self.now += self.random.randint(-(10**9), 10**9) if is_jump else 700
        return self.now

    def reload(self):
        self.repo = Repository(self.store, self._clock, self.store.database)
        self.dispatcher = Dispatcher(self.repo)
        self.dispatcher.sync = DeviceSync()
        # A seed must give the same evening every time, and the ids of things follow from these.
        prefix = f"{self.random.getrandbits(32):x}"
        self.dispatcher._move_ids = (f"{prefix}{number:x}" for number in count())
        self.dispatcher.recover()

    def closing_during(self, action):
        """The tab closes at one of the action's writes, and is opened again."""
        self.store.writes, self.store.closes_after = 0, self.random.randrange(6)
        with suppress(Closed):
            action()
        self.store.closes_after = None
        # A closed tab's moves are recovered only once they are a few seconds old.
        self.now += 60_000
        self.reload()

    def backup(self):
        records = [self.repo.get(key) for key in self.repo.ids()]
        return backups.write_backup(self.repo, records).text.encode()

    def restore(self, backup, choice="replace"):
        found = backups.read_backup(backup)
        imported_records.import_records(
            self.dispatcher, found, {each.id: choice for each in found}, "a backup"
        )

    def move_to_a_new_device(self):
        backup = self.backup()
        self._start_empty()
        self.restore(backup, "add")


class Tablet(Device):
    @property
    def table(self):
        return self.dispatcher.table(CAMPAIGN)

    def update_for(self, members):
        sending.mark_sent(self.dispatcher, CAMPAIGN, members)
        return sending.table_code(self.dispatcher, CAMPAIGN, members)

    def open(self, code, *, accepts=False):
        """The GM `accepts` a new phone only where the test knows that it is the player's."""
        update = read_message(f"#share={code}")
        standing = receiving.arrival(self.dispatcher, update, CAMPAIGN).standing
        if standing == "current" or (accepts and standing != "old"):
            receiving.hear(self.dispatcher, update, CAMPAIGN)

    def undo(self, move_id):
        scope = undo.Scope([CAMPAIGN, *self.table.campaign.members], CAMPAIGN)
        found = undo.next_step(self.repo, scope, back=True)
        if not found or found[0].move.id != move_id:
            raise RefusedError("That move left nothing to undo.")
        undo.undo_or_redo(self.dispatcher, *found, back=True)


class Phone(Device):
    def __init__(self, random, who, character):
        self.who = who
        super().__init__(random, {who: character})

    @property
    def character(self):
        return self.repo.get(self.who).character

    def update(self):
        record = self.repo.get(self.who)
        if record.character.remote_campaign:
            return sending.update_from_phone(self.dispatcher, record)
        return sending.share_code(self.dispatcher, record)

    def open(self, code):
        update = read_message(f"#share={code}")
        if receiving.addressed(self.dispatcher, update):
            receiving.take(self.dispatcher, update)

    def answer_questions(self, dice):
        """Takes each default. Gives the kinds of question that were asked."""
        kinds = []
        while asked := player.open_question(self.character):
            move, question = asked
            kinds += [question.kind] if question else []
            self._answer(move.key, question.default if question else "table", dice)
            assert len(kinds) < 100, "The questions never end"
        return kinds

    def _answer(self, key, side, dice):
        choices = {}
        while True:
            try:
                step = player.answer(self.who, key, side, choices)
                self.dispatcher.play(self.dispatcher.move(step), dice, can_undo=False)
            except NeedsChoiceError as need:
                if need.argument in choices:
                    raise AssertionError("The player's choice was not taken") from need
                choices = {**choices, need.argument: next(iter(need.options))}
            except STOPS:
                if side == "mine":
                    raise
                side = "mine"
            else:
                return
