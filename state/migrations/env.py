"""Alembic's entry point. `state.store` passes in the connection, inside a transaction."""

from alembic import context

from state.tables import Row

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Row.metadata,
    render_as_batch=True,
)
context.run_migrations()
