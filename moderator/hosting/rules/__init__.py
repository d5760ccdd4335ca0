"""Hosts' own rules, and changing them in a game."""
