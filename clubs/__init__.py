"""Clubs, tournaments and leagues. They stand above `games`, which knows nothing of them."""
