"""An edition on paper: its map, price cards, rules, and cards and pieces to cut out."""
