"""Hosts, reserves, questions and concerns; substitutes, pauses, approval and undone turns."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_OPTIONAL_COLUMNS: dict[str, dict[str, sa.Boolean | sa.DateTime | sa.JSON | sa.Text]] = {
    "stations": {"troubled_since": sa.DateTime(), "alerted_at": sa.DateTime(), "ledger": sa.JSON()},
    "games": {
        "arrangement": sa.JSON(),
        "withdrawn": sa.JSON(),
        "postponed_rules": sa.JSON(),
        "paused_at": sa.DateTime(),
        "resumes_at": sa.DateTime(),
        "lulls": sa.JSON(),
        "former_threads": sa.JSON(),
        "front_page": sa.Text(),
        "recovery": sa.JSON(),
    },
    "outbox": {
        "caused_by": sa.Text(),
        "thread": sa.Text(),
        "url": sa.Text(),
        "parts": sa.JSON(),
        "not_before": sa.DateTime(),
        "carried_by": sa.Text(),
    },
    "players": {
        "predecessors": sa.JSON(),
        "seated_at": sa.DateTime(),
        "leaving_since": sa.DateTime(),
        "confirmed_at": sa.DateTime(),
        "away_from": sa.DateTime(),
        "away_until": sa.DateTime(),
        "prods": sa.JSON(),
    },
    "turns": {
        "reminded_at": sa.DateTime(),
        "held_until": sa.DateTime(),
        "close_asked_at": sa.DateTime(),
        "reopened_to": sa.Text(),
        "reopened_at": sa.DateTime(),
        "runs_its_course": sa.Boolean(),
        "dice_key": sa.Text(),
        "letters": sa.JSON(),
    },
    "errands": {"details": sa.JSON(), "answer": sa.JSON()},
}


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.alter_column("games", "name", type_=sa.Text(collation="C"))  # to sort as SQLite does
    for table, columns in _OPTIONAL_COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    op.add_column("turns", sa.Column("shuffles", sa.Integer(), nullable=False, server_default="0"))
    is_mail = sa.text("kind = 'message'")
    for keys in ["game_id", "id"], ["station_id", "kind", "key"]:
        name = "_".join(["ix_journal", *keys])
        op.create_index(name, "journal", keys, sqlite_where=is_mail, postgresql_where=is_mail)
    _create_for_games(
        "hosts",
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("asked", sa.JSON()),
        sa.UniqueConstraint("game_id", "account_id", name="uq_hosts_game_id_account_id"),
    )
    _create_for_games(
        "reserves",
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("signup", sa.Text(), nullable=False),
        sa.Column("signed_up_at", sa.DateTime(), nullable=False),
        sa.Column("only_as_substitute", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("game_id", "account_id", name="uq_reserves_game_id_account_id"),
    )
    _create_for_games(
        "questions",
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_questions_entry_id"),
    )
    op.create_index("ix_questions_game_id", "questions", ["game_id"])
    _create_for_games(
        "concerns",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("urgent", sa.Boolean(), nullable=False),
        sa.Column("passing", sa.Boolean(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("raised_at", sa.DateTime(), nullable=False),
        sa.Column("told_at", sa.DateTime()),
        sa.UniqueConstraint("game_id", "key", name="uq_concerns_game_id_key"),
    )


def _create_for_games(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        *parts,
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=f"fk_{table}_game_id"),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
    )
