"""Resolves a day or a night."""
