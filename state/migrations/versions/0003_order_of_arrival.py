"""How far a game's private messages are read, and when a turn was last rewritten."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("turns", sa.Column("rewritten_at", sa.DateTime()))
    op.add_column(
        "games", sa.Column("last_message_id", sa.Integer(), nullable=False, server_default="0")
    )
    op.execute("UPDATE games SET last_message_id = (SELECT coalesce(max(id), 0) FROM journal)")
