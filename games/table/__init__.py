"""What the game page shows: the engine's answers, arranged for its templates."""
