"""What the rules are called in each language."""

from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json
from moderator.games.mythrill.book import Book


@cache
def translations() -> dict[str, Json]:
    """By language, then by key."""
    found = (
        file for file in (files(__package__) / "words").iterdir() if file.name.endswith(".toml")
    )
    return {
        file.name.removesuffix(".toml"): read_toml(file)
        for file in sorted(found, key=lambda file: file.name)
    }


def words_for(book: Book, key: str, language: str) -> Json:
    """A name or text that a house rule gives stands in every language."""
    entry, words = book.entries.get(key), translations().get(language, {}).get(key, {})
    if entry is None:
        return {"name": key, **words}
    house = book.tables[key].changed
    if "name" in house:
        words = {"text": words["text"]} if "text" in words else {}
    own = {"text": entry.text} if "text" in house else {}
    return {"name": entry.name, "text": entry.text, **words, **own}


def title(book: Book, key: str, language: str) -> str:
    return str(words_for(book, key, language)["name"])


def all_names(book: Book, key: str) -> list[str]:
    """In every language, aliases included."""
    names = [book.entries[key].name, *book.entries[key].aliases]
    for words in translations().values():
        if key in words:
            names += [words[key].get("name", names[0]), *words[key].get("aliases", ())]
    return list(dict.fromkeys(names))


def verbs(key: str) -> list[str]:
    """Ways to order an action that are not names of it, in every language: "heal", "лечу"."""
    return [
        verb for words in translations().values() for verb in words.get(key, {}).get("verbs", ())
    ]
