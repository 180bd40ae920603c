"""Discord, Slack and ntfy. A hook is a Target: a player's own, a table's, or another group's."""

NAME = "chat"
