"""What a game's rules are called in each language: a table for each key.

They are in `words/LANGUAGE.toml`, or in the files of a folder `words/LANGUAGE/`.
"""

from functools import cached_property
from importlib.resources.abc import Traversable

from moderator.engine.datafiles import read_toml, toml_files
from moderator.engine.events import Json
from moderator.engine.tables import Tables


class WordsFolder:
    def __init__(self, folder: Traversable) -> None:
        self._folder = folder

    @cached_property
    def translations(self) -> dict[str, Json]:
        """By language, then by key."""
        found: dict[str, Json] = {}
        for place in sorted(self._folder.iterdir(), key=lambda file: file.name):
            for file in toml_files(place):
                found.setdefault(place.name.removesuffix(".toml"), {}).update(read_toml(file))
        return found

    def of(self, tables: Tables, key: str, language: str) -> Json:
        """At least a `name` and a `text`. Those that a host gives stand in every language."""
        words: Json = self.translations.get(language, {}).get(key, {})
        if key not in tables:
            return {"name": key, "text": "", **words}
        table = tables[key]
        written = {"name": table.fields.get("name", key), "text": table.fields.get("text", "")}
        if "name" in table.changed:  # the article, gender and cases were the old name's
            words = {"text": words["text"]} if "text" in words else {}
        return written | words | {name: written[name] for name in written if name in table.changed}

    def title(self, tables: Tables, key: str, language: str) -> str:
        return str(self.of(tables, key, language)["name"])

    def names(self, tables: Tables, key: str) -> list[str]:
        """In every language, aliases included."""
        fields = tables[key].fields if key in tables else {}
        aliases = fields.get("aliases", ())
        names = [fields.get("name", key), *([aliases] if isinstance(aliases, str) else aliases)]
        for words in self.translations.values():
            if key in words:
                names += [words[key].get("name", names[0]), *words[key].get("aliases", ())]
        return list(dict.fromkeys(names))

    def verbs(self, key: str) -> list[str]:
        """Ways to order an action that are not names of it, in every language: "heal", "лечу"."""
        found = (words.get(key, {}).get("verbs", ()) for words in self.translations.values())
        return [verb for verbs in found for verb in verbs]
