"""Plays a night. `course` gives the order of things; `night` applies effects and traits."""
