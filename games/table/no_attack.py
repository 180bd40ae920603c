"""Why an army can't attack the island next to it."""

from games.table.reader import Reader


def why_no_attack(reader: Reader) -> dict[str, str]:
    """A sentence for each rival island beside an army that lacks a base or a boat."""
    state, found = reader.table.state, {}
    if reader.seat is None or not reader.choices:
        return {}
    for source, held in state.held_by(reader.seat).items():
        if not held.armies or (held.owned and held.boats):
            continue
        needs = (("a village", held.owned), ("a boat", held.boats))
        lacks = " and ".join(need for need, has in needs if not has)
        text = f"To attack from {state.board.islands[source].name}, you need {lacks} there."
        for near in state.board.neighbours[source]:
            if near in state.islands and state.islands[near].seat != reader.seat:
                found[near] = text
    return found
