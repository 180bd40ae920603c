"""A position as SVG, PNG and words. The artwork is templates/games/drawing/_art.svg."""
