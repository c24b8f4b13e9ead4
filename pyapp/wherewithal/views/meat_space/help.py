"""Each panel's help."""

HELP = {
    "strain": ("Strain and Conditions", (
        "Exhaustion takes Strain. The buttons are for every other loss or recovery.",
        "Ruling: Strain stops at 0, and reaching 0 in any way is Downed.",
        "Ruling: Downed and an incapacitating Trauma stop all Abilities until you clear them. "
        "Flight is only shown. Keep lesser Traumas in the notes.",
    )),
    "exhaustion": ("Exhaustion", (
        "The first Exhaustion in a Turn rolls the die where it stands. Each further one moves it "
        "up a size first.",
        "The die goes back to a d4 when your own Turn starts.",
        "Ruling: the ladder runs d4, d6, d8, d10, d12, and stays there.",
        "House rule: the ladder goes on to a d20.",
        "Ruling: tap End Turn after anyone's Turn. Abilities are fresh again but the die stays "
        "up, so a repeated reaction rolls the bigger die.",
    )),
    "abilities": ("Abilities", (
        "Tap an Ability to perform it. Repeating a name within a Turn triggers Exhaustion.",
        "Ruling: capitals and spacing do not make a name different.",
        "If the loss leaves you Downed, in Flight or incapacitated, the Ability does not resolve "
        "and its points are gone.",
        "Ruling: Flight and Trauma are the GM's call. Declare one on the result, after the roll.",
        "Ruling: points are counted only if you give a number for a Turn. They refill when your "
        "Turn starts, and an Ability that you cannot pay for is refused.",
    )),
}  # fmt: skip
