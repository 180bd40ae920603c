"""Sends web push, and keeps track of the devices that take it."""
