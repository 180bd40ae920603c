"""The page on which a map is drawn. Its scripts are in games/static/games/editor/."""
