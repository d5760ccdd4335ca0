"""Alembic migrations: one numbered file in `versions` for each change to the tables."""
