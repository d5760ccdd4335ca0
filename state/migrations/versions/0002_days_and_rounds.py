"""Side threads, receipts in the thread, guessed votes, changed rules and text maps."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("players", sa.Column("nicknames", sa.JSON()))
    op.add_column("turns", sa.Column("rules_settings", sa.JSON()))
    op.add_column("turns", sa.Column("rewritten_at", sa.DateTime()))
    op.add_column(
        "games", sa.Column("last_message_id", sa.Integer(), nullable=False, server_default="0")
    )
    op.execute("UPDATE games SET last_message_id = (SELECT coalesce(max(id), 0) FROM journal)")
    op.add_column("journal", sa.Column("thread", sa.Text()))
    op.add_column("outbox", sa.Column("image_text", sa.Text()))
    op.add_column("readings", sa.Column("words", sa.Text(), nullable=False, server_default=""))
    op.add_column("readings", sa.Column("basis", sa.Text()))
    for flag in ("guess", "announced"):
        op.add_column(
            "readings", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.create_table(
        "side_threads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("thread", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("latest_post_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_side_threads_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_side_threads"),
        sa.UniqueConstraint("game_id", "purpose", name="uq_side_threads_game_id_purpose"),
    )
    op.create_table(
        "receipts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("turn_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name="fk_receipts_turn_id"),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_receipts_entry_id"),
        sa.PrimaryKeyConstraint("id", name="pk_receipts"),
    )
    op.create_index("ix_receipts_turn_id", "receipts", ["turn_id"])
