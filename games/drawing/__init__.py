"""A position as SVG and as words. Needs the engine only; the artwork is games/_art.svg."""
