"""Every change to a running game. Start at `moves.perform`, which makes every move."""
