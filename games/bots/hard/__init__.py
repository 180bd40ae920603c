"""The hard bot: a search of its whole turn, over a small network's judgement of where it ends."""
