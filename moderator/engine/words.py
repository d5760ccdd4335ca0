"""What a game's rules are called in each language: `words/LANGUAGE.toml`, a table for each key."""

from functools import cached_property
from importlib.resources.abc import Traversable

from moderator.engine.datafiles import read_toml
from moderator.engine.events import Json
from moderator.engine.tables import Tables


class WordsFolder:
    def __init__(self, folder: Traversable) -> None:
        self._folder = folder

    @cached_property
    def translations(self) -> dict[str, Json]:
        """By language, then by key."""
        files = sorted(self._folder.iterdir(), key=lambda file: file.name)
        return {
            file.name.removesuffix(".toml"): read_toml(file)
            for file in files
            if file.name.endswith(".toml")
        }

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
