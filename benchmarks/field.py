"""Opponents for the bots to be measured against, and series of games between them."""

from games.bots.styles import Style

FIELD = {
    # Straight for the castle, and at it with whatever it has.
    "rusher": Style(village=4.5, drive=1.5, need=0.5, city=0, defense=0, nerve=0.4, daring=0.15),
    # Builds up at home, and fights only when the fight comes to it.
    "farmer": Style(village=5, drive=-0.8, need=3.5, city=4, army=4, upgrade=4, attack=2.5),
    # Goes looking for villages to burn.
    "raider": Style(village=4, drive=0.5, city=0, defense=0, attack=7, nerve=0.5, daring=0.6),
    # Defenses on every front, and attacks only at good odds.
    "turtle": Style(drive=-0.6, city=3, defense=7, army=5, upgrade=6, attack=3, nerve=0.75),
}
