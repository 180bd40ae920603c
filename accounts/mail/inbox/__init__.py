"""Reads the site's own mailbox. Start at `reading.read_inbox`."""
