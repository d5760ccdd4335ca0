"""An errand stands only while its command waits for it.

The command holds a lock, which ends with its process. So a close that was interrupted, even by
SIGKILL, is not carried out by some later round.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from moderator.daemon.locks import errand_lock, is_errand_locked
from moderator.hosting.home import Home
from state.tables import Errand


@contextmanager
def waiting_for(home: Home, errand: Errand) -> Iterator[None]:
    with ExitStack() as stack:
        with home.store.transaction() as session:
            session.add(errand)
            session.flush()
            stack.enter_context(errand_lock(home, errand.id))
        try:
            yield
        finally:
            with home.store.transaction() as session:
                session.execute(delete(Errand).filter_by(id=errand.id))


def still_wanted(home: Home, session: Session, errands: Iterable[Errand]) -> list[Errand]:
    """Those of the errands that a command still waits for, as rows of this session."""
    wanted = []
    query = select(Errand).where(Errand.id.in_([errand.id for errand in errands]))
    for errand in session.scalars(query.order_by(Errand.id)).all():
        if is_errand_locked(home, errand.id):
            wanted.append(errand)
        else:
            session.execute(delete(Errand).filter_by(id=errand.id))
    return wanted
