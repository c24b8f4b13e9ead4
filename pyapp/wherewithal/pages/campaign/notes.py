"""What the GM writes down: books, house rules, and a line in the log."""

from collections.abc import Mapping, Sequence

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import campaigns
from wherewithal.engine.table_commands.characters import note
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.fields import group
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.panels import Dialog, banner, panel
from wherewithal.ui.kit.taps import dialog, do
from wherewithal.ui.shell.app import App


@dialog
def log_line(_app: App, form: Form) -> Dialog:
    text = form.text("What happened", "text", limit=1_000, autofocus=True)
    # The log ends every line with a full stop of its own.
    line = text.value.strip().removesuffix(".") or text.value
    add = form.submit("Add to the log", do(note, line))
    return Dialog(
        "Add a note",
        [
            text,
            hint("It goes in the log, and in the players' recap."),
            form.actions(add),
        ],
    )


@dialog
def edit_house_rules(app: App, form: Form) -> Dialog:
    campaign, seated = app.table.campaign, app.table.seated.values()
    played = {game for each in seated for game in each.games} | campaign.house_rules.keys()

    def switch(game: str, name: str, label: str) -> Node:
        """A rule that the campaign has never set starts on only if every sheet has it on."""
        sheets = [getattr(each.sheets[game], name) for each in seated if game in each.sheets]
        on = campaign.house_rules.get(game, {}).get(name, bool(sheets) and all(sheets))
        return form.check(label, f"values.{game}.{name}", on)

    switches = [
        group(title, [switch(game, name, label) for name, label in own.items()])
        for game, title in TITLES.items()
        if (game in played or not played) and (own := table_ui(game).house_rules)
    ]
    text = form.paragraph("In your own words", "text", campaign.house_text, limit=20_000, rows=6)
    save = form.save("Save", do(campaigns.set_house_rules, form.changes(), text.value))
    reach = switches and hint("A switch is set on every seated sheet, and on whoever joins later.")
    return Dialog("House rules", [switches, reach, text, form.actions(save)])


def draw(app: App, campaign: Campaign) -> Node:
    from wherewithal.books.ui.listing import of_campaign  # The table starts without it.

    in_force = [
        h.li[f"{TITLES[game]}: {label}."]
        for game, own in campaign.house_rules.items()
        if game in TITLES
        for name, label in table_ui(game).house_rules.items()
        if own.get(name)
    ]
    own_words = campaign.house_text and h.p(".prose", dir="auto")[campaign.house_text]
    no_rules: Node = [
        hint("The games are played as written."),
        row(button("Set house rules", edit_house_rules())),
    ]
    return [
        of_campaign(app, app.page.campaign),
        panel(
            "house-rules",
            "House rules",
            [in_force and h.ul[in_force], own_words] if in_force or own_words else no_rules,
            edit=edit_house_rules(),
        ),
    ]


def overruled(campaign: Campaign, seated: Mapping[str, Character]) -> Node:
    """A banner for sheets whose house rules a player or another campaign has changed."""
    names: Sequence[str] = [
        each.title for each in seated.values() if campaign.differs_from_house_rules(each)
    ]
    if not names:
        return None
    apply = button("Apply the house rules", do(campaigns.set_house_rules))
    return banner("Other house rules.", f"They differ for {listed(names)}.", apply, grave=False)
