"""Plays scenarios through the real app, with a store for each device.

docs/reference/sync.md has the format.

PYTHONPATH=pyapp:tests python -m sync.scenario < tests/sync/scenarios.json
"""

import json
import sys

from driver import Store, Tab
from sync.tables import code_for, link_of, unpacked
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import rules
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import things_in, without_ids
from wherewithal.pages.campaign import addresses, recaps
from wherewithal.schema import dump
from wherewithal.store.formats import new_campaign_id
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.sync import player
from wherewithal.sync.ui.phone import ask_for
from wherewithal.sync.ui.questions import answer
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.sidebar.questions import choose
from wherewithal.ui.shell.sidebar.undo import redo, undo

ROUNDS = 12


def device(fragment, values):
    store = Store()
    Repository(store).save([Record(key, value) for key, value in values.items()])
    return Tab(fragment, store)


class Scene:
    """A tablet, and a phone for each member who has one, all in step."""

    def __init__(self, game, members, phones=(), campaign=None):
        self.game = game
        self.ids = {name: f"member-{number}-id" for number, name in enumerate(members)}
        people = {self.ids[n]: Character(n, {game: sheet}) for n, sheet in members.items()}
        opponents = {key: c for key, c in people.items() if c.sheets[game].opponent}
        shared = Campaign(tuple(members), shared={game: campaign or {}}).renumbered(self.ids).shared
        key, on_phones = new_campaign_id(), {self.ids[name] for name in phones}
        here = {k: each for k, each in people.items() if k not in opponents and k not in on_phones}
        values = {**here, key: Campaign(tuple(people), opponents, shared)}
        self.table = device(addresses.fragment_of(key), values)
        self.phones = {
            name: device(f"character={self.ids[name]}", {self.ids[name]: people[self.ids[name]]})
            for name in phones
        }
        self.received = dict.fromkeys(phones, "")
        self.sync()

    def state(self):
        tabs = (self.table, *self.phones.values())
        return [record.data for tab in tabs for record in tab.page.records()]

    def sync(self):
        """Exchanges updates by link until nothing is new."""
        for _ in range(ROUNDS):
            before = self.progress()
            for name, phone in self.phones.items():
                self.table.attempt(open_link(link_of(phone)))
                link = code_for(self.table, phone)
                self.received[name] += unpacked(link)
                phone.attempt(open_link(link))
                phone.close()
            if self.progress() == before:
                return
        raise AssertionError("The devices never stop talking")

    def progress(self):
        """All of the state but the counters that every exchange moves."""

        def steady(data):
            if not isinstance(data, dict):
                return data
            return {key: steady(part) for key, part in data.items() if key not in ("order", "seen")}

        return list(map(steady, self.state()))

    def play(self, step):
        """Gives whether the step was made."""
        step = {key: value for key, value in step.items() if key not in ("note", "expect")}
        where, faces = step.pop("on", "table"), tuple(step.pop("dice", None) or ())
        if step["do"] == "sync":
            self.sync()
            return True
        tab = self.table if where == "table" else self.phones[where]
        if step["do"] == "accept":
            return self.accept(tab, faces)
        try:
            tap = self.tap_for(tab, step)
        except RefusedError:
            return False
        tab.attempt(tap, faces)
        is_made = not (tab.question or (tab.notice and tab.notice.is_problem))
        tab.close()
        return is_made

    def tap_for(self, tab, step):
        if step["do"] in ("undo", "redo"):
            return undo() if step["do"] == "undo" else redo()
        if tab is not self.table:
            if step["do"] in rules(self.game).commands:
                return Tap.of({"play": {**step, "game": self.game, "who": tab.record.id}})
            return ask_for(self.game, step["do"], self.as_request(tab, step))
        step, find = {**step, "game": self.game}, tab.table.party(self.game).find
        if step.get("who"):
            step["who"] = find(step["who"])
        if step["do"] == "everyone":
            step["only"] = step.get("only") and list(map(find, step["only"]))
            step["choices"] = {find(who): c for who, c in (step.get("choices") or {}).items()}
        return Tap.of({"play": step})

    def as_request(self, phone, step):
        """A party's command, with the ids that the phone's own buttons would give it."""
        step = {k: self.ids.get(v, v) if k in ("who", "to") else v for k, v in step.items()}
        if step["do"].startswith("give") and step.get("to") != phone.record.id:
            step["who"] = phone.record.id
        if "item" in step:
            holder = phone.own_sheet if "who" in step else self.table.table.campaign.shared
            items = {uid: t for uid, t in things_in(holder).items() if hasattr(t, "zone")}
            found = (uid for uid, t in items.items() if step["item"] in (t.name, t.id))
            step["item"] = next(found, step["item"])
        return step

    def accept(self, phone, faces=()):
        if phone is not self.table and (asked := player.open_question(phone.record.character)):
            move, question = asked
            phone.attempt(answer(move.key, question.default if question else "table"), faces)
            if phone.question:
                phone.attempt(choose(next(iter(phone.question.need.options))))
        return True

    def questions(self, name):
        return int(player.open_question(self.phones[name].record.character) is not None)

    def named(self, value):
        """As a script gives it: with names for keys, and without the ids of things."""
        text = json.dumps(dump(without_ids(value)))
        for name, key in self.ids.items():
            text = text.replace(json.dumps(key), json.dumps(name))
        return json.loads(text)

    def recap(self):
        """Both of the players' files: the short recap, and every entry."""
        for evening in recaps.evenings(self.table.page.log()):
            began = evening[0].entry.at
            self.table.tap(recaps.export(began), recaps.export_entries(began))
            return "".join(self.table.host.files[-2:])
        return ""

    def result(self):
        party = self.table.table.party(self.game)
        members, campaign = self.named(dict(party.members)), self.named(party.campaign)
        phones = {
            name: {
                "sheet": self.named(phone.own_sheet),
                "log": phone.log[::-1],
                "questions": self.questions(name),
                "received": self.received[name],
            }
            for name, phone in self.phones.items()
        }
        return {
            "table": {"members": members, "campaign": campaign, "recap": self.recap()},
            "phones": phones,
        }


def play(scenario):
    given = (scenario.get("phones", ()), scenario.get("campaign"))
    scene = Scene(scenario["game"], scenario["members"], *given)
    refused = [number for number, step in enumerate(scenario["steps"], 1) if not scene.play(step)]
    return {**scene.result(), "refused": refused}


if __name__ == "__main__":
    json.dump([play(each) for each in json.load(sys.stdin)], sys.stdout, indent=1)
    print()
