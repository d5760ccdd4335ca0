"""A host for games played on web forums."""
