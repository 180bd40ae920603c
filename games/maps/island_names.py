"""Names for islands that nobody has named yet."""

from games.engine.cards import Resource

_BEGINNINGS: dict[Resource, tuple[str, ...]] = {
    "wood": ("Oak", "Elm", "Ash", "Pine", "Fir", "Yew", "Birch"),
    "brick": ("Clay", "Kiln", "Red", "Rust", "Tile", "Ember", "Loam"),
    "wheat": ("Rye", "Oat", "Mill", "Hay", "Corn", "Sun", "Barn"),
    "wool": ("Ram", "Ewe", "Lamb", "Loom", "Felt", "Mist", "Dew"),
    "ore": ("Tin", "Iron", "Flint", "Slate", "Coal", "Crag", "Jet"),
}
_ENDINGS = ("holm", "haven", "cove", "rock", "bay", "point")

# Seven and six share no factor, so each pair comes once, and names in a row differ in both halves.
ISLAND_NAMES = {
    resource: tuple(
        beginnings[place % len(beginnings)] + _ENDINGS[(place + shift) % len(_ENDINGS)]
        for place in range(len(beginnings) * len(_ENDINGS))
    )
    for shift, (resource, beginnings) in enumerate(_BEGINNINGS.items())
}
