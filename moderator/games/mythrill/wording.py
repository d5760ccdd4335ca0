"""What the rules are called in each language."""

from importlib.resources import files

from moderator.engine.words import WordsFolder

WORDS = WordsFolder(files(__package__) / "words")
