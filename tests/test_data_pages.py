"""The pages on hosts' own rules: their examples run, and their lists are whole."""

import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from moderator import games
from moderator.hosting.rules import house_rules

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {
    "arena": "arena",
    "d100": "d100-data",
    "dungeon": "dungeon*",
    "mafia": "mafia-data",
    "mythrill": "rules-data",
    "siege": "siege-data",
}
IMPLIED = {"key", "kind"}
# Fields of the engine's traits that a game has no use for.
UNUSED = {
    "d100": {"substitutes", "pierces", "becomes", "by", "once"},
    "dungeon": {"substitutes", "pierces", "becomes", "of", "by", "floor"},
    "mafia": {"substitutes"},
    "siege": {"substitutes", "pierces", "becomes", "of", "by", "once"},
}


def page(name):
    return "".join(path.read_text(encoding="utf-8") for path in DOCS.glob(f"{name}.md"))


def fields(annotation, seen):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if annotation not in seen:
            seen.add(annotation)
            for name, field in annotation.model_fields.items():
                yield name
                yield from fields(field.annotation, seen)
    else:
        for part in get_args(annotation):
            yield from fields(part, seen)


def words_of(game):
    games.load(game)
    home = "loading" if game == "dungeon" else "entries"
    kinds = import_module(f"moderator.games.{game}.{home}").KINDS
    words, models = set(kinds), list(kinds.values())
    if game != "arena":
        module = import_module(f"moderator.games.{game}.vocabulary")
        vocabulary = module.VOCABULARY
        words |= {*vocabulary.effects, *vocabulary.conditions, *vocabulary.selectors}
        words |= {word.split()[0] for sort in vocabulary.words.values() for word in sort}
        words |= set(getattr(module, "STOPPABLE", ()))
        models += vocabulary.effects.values()
    seen = set()
    return words | {name for model in models for name in fields(model, seen)}


@pytest.mark.parametrize("game", games.names())
def test_every_word_of_a_games_data_is_on_its_page(game):
    spans = re.findall(r"`([^`\n]+)`", page(PAGES[game]))
    listed = {word for span in spans for word in re.findall(r"\w+", span)}
    assert words_of(game) - IMPLIED - UNUSED.get(game, set()) - listed == set()


def test_mafias_page_names_every_role_modifier_and_setup():
    rules, text = games.load("mafia"), page("mafia")
    for key, table in rules.tables.items():
        if table.kind in ("role", "modifier"):
            names = [rules.title(key, language).replace("{n}", "N") for language in ("en", "ru")]
            assert re.search(r"\| {}[^|]* \| {} \|".format(*map(re.escape, names)), text), key
        elif table.kind == "setup":
            assert f"| `{key}` |" in text


def test_the_witch_is_built_as_the_page_says(mod, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my-rules").mkdir()
    blocks = re.findall(r"```(toml|text)\n(.*?)```", page("own-rules"), re.DOTALL)
    files = re.findall(r"[Ii]n `(my-rules/\S+)`|end of `(my-rules/\S+)`", page("own-rules"))
    paths = (Path("".join(found)) for found in files)
    for language, block in blocks:
        if language == "text":
            assert block in mod("rules", "check", "my-rules", status=2)
        else:
            with next(paths).open("a", encoding="utf-8") as file:
                file.write(block)

    checked = mod("rules", "check", "my-rules")
    assert checked.startswith("Added: witch, hex, mute\nNo mistakes: mafia, for 7 players.")
    assert mod("scenario", "run", "my-rules/test.toml") == "ok  my-rules/test.toml\n"


def test_the_sieges_example_loads(tmp_path):
    example = re.search(r"```toml\n(.*?)```", page("siege-data"), re.DOTALL)[1]
    (tmp_path / "wasps.toml").write_text(example)
    rules = house_rules.choose(str(tmp_path)).load()
    assert rules.tables.house_rules() == {
        "added": ["wasp"],
        "changed": ["first_wave"],
        "left_out": [],
    }
    assert rules.doubts() == []


def test_the_dungeons_examples_load(tmp_path):
    pages = page("dungeon") + page("dungeon-campaign")
    (tmp_path / "mine.toml").write_text("".join(re.findall(r"```toml\n(.*?)```", pages, re.DOTALL)))
    rules = house_rules.choose(str(tmp_path)).load()
    added = ["cellar_toad", "honey_cake", "toad_hollow", "infirmary"]
    assert (rules.tables.house_rules()["added"], rules.doubts()) == (added, [])
