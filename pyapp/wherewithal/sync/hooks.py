"""Joins sync to the reducer. The rest of it loads only for a character who is on two devices."""

from wherewithal.dice import Dice
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Sync, Table
from wherewithal.engine.reducer import Move, Played


class DeviceSync(Sync):
    def run(self, table: Table, move: Move, dice: Dice) -> Played:
        from wherewithal.sync import gm, player
        from wherewithal.sync.commands import Context

        side = {"gm": gm, "player": player}[move.step["sync"]]
        played: Played = getattr(side, move.step["do"]).run(Context(table, move, dice))
        return played

    def after_move(self, before: Table, move: Move, outcome: Played) -> Played:
        touched = [outcome.sheet.get(key) for key in {*outcome.parts, *move.first}]
        characters = [each for each in touched if isinstance(each, Character)]
        if "sync" not in move.step and any(each.remote_campaign for each in characters):
            from wherewithal.sync import player

            outcome = player.after_own_move(before, move, outcome)
        if move.step.get("gifts") or _reaches_a_phone(outcome, characters):
            from wherewithal.sync import outbox

            outcome = outbox.after_move(before, move, outcome)
        return outcome

    def remote_state(self, character: Character, game: str) -> object:
        from wherewithal.sync import public_state

        return public_state.remote_state(character, game)


def _reaches_a_phone(outcome: Played, touched: list[Character]) -> bool:
    table = outcome.sheet
    campaign = table.get(table.campaign_id) if table.campaign_id else None
    if campaign and campaign.sync:
        return True
    characters = table.seated.values() if campaign and not outcome.who else touched
    return any("owner" in each.sync for each in characters)
