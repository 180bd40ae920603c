"""Runs clubs, tournaments and leagues. It stands above `games`, which knows nothing of them."""
