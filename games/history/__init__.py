"""Reading games after the fact: searches, records, replays and what they add up to."""
