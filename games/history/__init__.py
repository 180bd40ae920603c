"""Looking back at games: searches, profiles, records, replays, stories and reviews."""
