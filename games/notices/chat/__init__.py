"""Sends to Discord, Slack and ntfy. A hook is the Target of a player, a table or a club."""

NAME = "chat"
