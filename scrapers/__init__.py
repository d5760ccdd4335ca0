"""The forum interface, and one adapter for each forum engine."""
