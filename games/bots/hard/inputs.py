"""The names of the network's inputs, in the order in which `evaluation.features` gives them.

Weights are stored under these names. An input that they don't name counts for nothing until it is
trained, so an input whose meaning changes needs a new name.
"""

from games.engine.cards import RESOURCES

_STANDING = (
    "bases",
    "cities",
    "defenses",
    *(f"income.{resource}" for resource in RESOURCES),
    "villages_a_round",
    "armies_a_round",
    "sites",
    "need_for_best_site",
    "nearer_islands",
    "split",
    "gates",
    "defended_gates",
    "base_at_castle",
    *(f"hand.{resource}" for resource in RESOURCES),
    "cards",
    "villages_next_turn",
    "one_boat",
    "two_boats",
    *(f"armies.level{level}" for level in range(3)),
    "stranded_armies",
)
_PRESSURE = (
    "route.toll",
    "route.ease",
    "route.length",
    "route.direct",
    "strike.next_turn",
    "strike.next_turn_root",
    "strike.later",
    "front.weak_bases",
    "front.strong",
    "front.weak_nearby",
    "front.bases_to_sweep",
    "raid.bases",
    "raid.ready",
    "raid.fleets_at_stake",
    "front.claims",
)

INPUTS = (
    *(f"{side}.{name}" for side in ("me", "rival") for name in _STANDING),
    *(f"{side}.{name}" for side in ("me", "rival") for name in _PRESSURE),
    "posted",
    "rival.moves_next",
    "rival.moves_last",
    "four_players",
    "limit.urgency",
    "limit.lead",
    "limit.ahead",
    "limit.rival_moves_later",
    *(f"price.{piece}" for piece in ("village", "army", "boat", "city")),
    "map_size",
    "others.near_rivals_castle",
    "others.facing_rival",
    "pace",
)
