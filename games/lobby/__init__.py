"""All that comes before a game's first move: making, finding and joining it, and lists of games."""
