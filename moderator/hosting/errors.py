"""Why a host's command was not carried out. In each case nothing has changed."""


class Declined(Exception):
    """The command cannot be carried out now."""


class Unconfirmed(Exception):
    """The host must first answer yes to the question that is its text."""


class Unchecked(Exception):
    """These names must first be looked up on the forum, which no transaction may wait for."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(names)
        self.names = names
