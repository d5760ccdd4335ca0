"""Positions as scenario files write them. docs/scenarios.md describes the keys."""
