"""Reads what players send."""
