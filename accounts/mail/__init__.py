"""Composes, queues and sends mail."""
