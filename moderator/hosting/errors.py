"""Why a host's command was not carried out."""


class Declined(Exception):
    """The command cannot be carried out now. Nothing has changed."""
