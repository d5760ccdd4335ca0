"""How rows are put to a host."""

from moderator.engine.events import Json


def columns(rows: list[Json]) -> list[str]:
    keys = dict.fromkeys(key for row in rows for key in row)
    return [key for key in keys if not key.endswith(("_key", "_id"))]


def cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    return "" if value is None else str(value)


def lines(rows: list[Json]) -> str:
    """For a phone, which has no room for columns. What is empty or false is left out."""
    first, *others = columns(rows)

    def line(row: Json) -> str:
        facts = [
            _fact(key, row[key]) for key in others if cell(row.get(key)) and row[key] is not False
        ]
        return ": ".join(filter(None, [cell(row[first]), "; ".join(facts)]))

    return "\n".join(map(line, rows))


def _fact(key: str, value: object) -> str:
    if key in ("value", "command"):
        return cell(value)
    return key.replace("_", " ") + ("" if value is True else f" {cell(value)}")
