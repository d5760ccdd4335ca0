"""Tells an adapter which private messages the journal has, without loading them all."""

from sqlalchemy import select

from state.store import Store
from state.tables import Entry

_RECENT = 200  # more than a forum's inbox holds, as a rule


class Journalled:
    """Serves one read of the inbox. `earlier` is what the read before it `found`."""

    def __init__(self, store: Store, station_id: int, earlier: set[str]) -> None:
        self._store, self._likely = store, earlier
        self._ids = select(Entry.key).filter_by(station_id=station_id, kind="message")
        self.found: set[str] = set()

    def __contains__(self, message_id: object) -> bool:
        if isinstance(message_id, str) and self._has(message_id):
            self.found.add(message_id)
        return message_id in self.found

    def _has(self, message_id: str) -> bool:
        if message_id in self._likely or message_id in self.found:
            return True
        with self._store.transaction() as session:
            if session.scalar(self._ids.filter_by(key=message_id).limit(1)) is None:
                return False
            if not self._likely:
                recent = self._ids.order_by(Entry.id.desc()).limit(_RECENT)
                self._likely = set(session.scalars(recent))
        return True
