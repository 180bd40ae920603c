"""Every write. A service raises Refusal, in a player's words, and then has written nothing."""
