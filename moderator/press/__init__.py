"""Turns events into newspapers, reports and maps."""
