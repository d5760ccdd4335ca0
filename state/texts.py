"""Text that PostgreSQL would refuse, kept so that it comes back as it was written."""

import re

from sqlalchemy import Dialect, Text, TypeDecorator

# U+FFFF is set aside by Unicode for a program's own use.
_UNFIT = re.compile("[\0\ud800-\udfff\uffff]")
_ESCAPE = re.compile("\uffff([0-9a-f]{4})")


class EscapedText(TypeDecorator[str]):
    """Dropping a NUL would not do: the post would seem edited at each read, and seals differ."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNFIT.sub(lambda found: f"\uffff{ord(found[0]):04x}", value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
