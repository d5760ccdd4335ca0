"""The English in which hosts are answered."""


def opening(words: object) -> str:
    """For the start of a sentence. Unlike `str.capitalize`, it leaves a scene's title alone."""
    text = str(words)
    return text[:1].upper() + text[1:]
