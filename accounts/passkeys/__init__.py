"""Passkeys for every player, and the second factor that staff need on an https site."""
