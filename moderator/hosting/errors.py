"""Why a host's command was not carried out."""


class Declined(Exception):
    """The command cannot be carried out now. Nothing has changed."""


class BadSetting(Exception):
    """A setting or file is wrong. The text names the file, the key and the fix."""
