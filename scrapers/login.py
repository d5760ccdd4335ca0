"""What proves to a forum that the bot owns its account."""

from dataclasses import dataclass

from pydantic import SecretStr


@dataclass(frozen=True)
class Login:
    username: str
    password: SecretStr | None = None
    cookie: SecretStr | None = None  # a browser's remember-me cookies: "name=value; name=value"
    key: SecretStr | None = None  # for an engine that is used through its API

    @property
    def secret(self) -> SecretStr | None:
        """Whichever a host would type."""
        return self.key or self.password


GUEST = Login("")
"""For reading what the forum shows to anyone."""
