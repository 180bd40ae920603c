"""Many games between bots, and what they show about a map and its rules. Free of Django."""
