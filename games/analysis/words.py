"""Pieces, islands and figures as a review tells them."""

from games.engine.state import Holding, State
from languages.formats import listed
from web.plurals import plural

YOUR = "\ue000"  # stands for "your" or a name, so that stored reasons name nobody


def how_many(thing: str, count: int) -> str:
    """As in "an army" and "2 boats"."""
    if count == 1:
        return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"
    return f"{count or 'no'} {plural(thing)}"


def fleet_of(held: Holding) -> list[str]:
    counts = {"army": len(held.armies), "boat": held.boats}
    return [how_many(thing, count) for thing, count in counts.items() if count]


def pieces_of(held: Holding) -> str:
    return listed(
        [
            *(f"a {each}" for each in (held.base, held.defense and "defense") if each),
            *fleet_of(held),
        ]
    )


def name_of(state: State, island: str) -> str:
    return state.board.islands[island].name


def percent(chance: float) -> str:
    """A chance in per cent. Only a certainty is shown as 0% or 100%."""
    figure = round(100 * chance)
    return f"{min(99, max(1, figure)) if 1e-9 < chance < 1 - 1e-9 else figure}%"


def a_chance(chance: float) -> str:
    figure = percent(chance)
    return f"{'an' if figure[0] == '8' or figure in ('11%', '18%') else 'a'} {figure} chance"


def capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
