"""Keeps a password that has failed from being tried until the forum locks the account.

phpBB wants a CAPTCHA after three failures, however far apart. So a refused password gets just one
more try, late enough to outlast a lock-out that someone else has caused.
"""

import hashlib
import secrets
from collections.abc import Callable

from pydantic import SecretStr

from scrapers.errors import LoginFailed, Unreachable
from scrapers.web.session_file import FailedLogins, SessionFile

REFUSALS = 2
SECOND_TRY_SECONDS = 3600
UNANSWERED_AT_ONCE = 3  # each may have been a refusal, so the tries after these slow down


class LockoutGuard:
    def __init__(self, password: SecretStr, file: SessionFile, now: Callable[[], float]) -> None:
        self._password = password
        self._file = file
        self._now = now
        self._marks: dict[str, str] = {}

    def check(self) -> None:
        """Raises unless the password may be tried now."""
        if (failed := self._failed()) is None:
            return
        waited = self._now() - failed.at
        if failed.refusals >= REFUSALS or (failed.refusals and waited < SECOND_TRY_SECONDS):
            raise self._refusal(failed)
        excess = failed.unanswered - UNANSWERED_AT_ONCE
        if excess >= 0 and 0 <= waited < min(60 * 2**excess, SECOND_TRY_SECONDS):
            raise Unreachable(
                f"{failed.unanswered} logins in a row got no clear answer. The bot waits before "
                "the next, lest the account be locked."
            )

    def note_refusal(self, reason: str) -> LoginFailed:
        failed = self._failed() or self._first()
        failed.refusals, failed.reason, failed.at = failed.refusals + 1, reason, self._now()
        self._file.update(failed_logins=failed)
        return self._refusal(failed)

    def note_no_answer(self) -> None:
        failed = self._failed() or self._first()
        failed.unanswered, failed.at = failed.unanswered + 1, self._now()
        self._file.update(failed_logins=failed)

    def note_success(self) -> None:
        if self._failed():
            self._file.update(failed_logins=None)

    def _failed(self) -> FailedLogins | None:
        """What is on file, if it is about this password."""
        failed = self._file.read().failed_logins
        return failed if failed and failed.mark == self._mark(failed.salt) else None

    def _first(self) -> FailedLogins:
        salt = secrets.token_hex(16)
        return FailedLogins(salt=salt, mark=self._mark(salt))

    def _mark(self, salt: str) -> str:
        """Slow and short, since a wrong password is often nearly the right one."""
        if salt not in self._marks:
            password = self._password.get_secret_value().encode(errors="surrogateescape")
            mark = hashlib.scrypt(password, salt=salt.encode(), n=2**14, r=8, p=1, dklen=3)
            self._marks[salt] = mark.hex()
        return self._marks[salt]

    def _refusal(self, failed: FailedLogins) -> LoginFailed:
        when = "no more" if failed.refusals >= REFUSALS else "just once more, an hour later"
        text = (
            f"{failed.reason.rstrip('.: ')}. Lest the account be locked, this password is tried "
            f"{when}. A corrected one is tried at once."
        )
        path = self._file.path
        return LoginFailed(f"{text} If this one is right, delete {path}" if path else text)
