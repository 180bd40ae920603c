"""A small edition, as a file and as a row."""

from games.editions import changes
from games.engine.rules import new_games_rules
from games.maps.reading import read_map_file

CSV = b"name,number,resource,neighbours\nHaven,3,wood,Millbay\nMillbay,5,wheat,Crag\nCrag,2,ore,\n"
HOUSE_RULES = {"combat_table": {"castle": 1}, "costs": {"boat": {"ore": 2}}, "round_limit": 30}
RULES = new_games_rules(HOUSE_RULES)


def edition_of(user, name="Strait", rules=RULES):
    return changes.create(user, read_map_file(CSV, name), rules)
