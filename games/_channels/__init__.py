"""The ways of reaching a player besides mail. `base.Channel` says what a new one needs."""
