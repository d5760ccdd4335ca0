"""What can go wrong with the database."""


class StoreError(Exception):
    """The database cannot be used. What was committed is intact."""


class LockLost(StoreError):
    """A lock has ended with its connection, so another process may hold it now."""
