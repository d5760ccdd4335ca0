"""A host's folder of rules: how it is read, and what is said of its mistakes."""

import tomllib

import pytest

from moderator import games
from moderator.engine.ruleset import BadSetting
from moderator.hosting.rules import copies, house_rules

HALL = 'extends = "mythrill"\n'
KICK = """
[action."chief.kick"]
name = "Kick"
text = "{amount} damage."
cycle = 8
targets = 1
effects = [{ do = "hit", amount = 3 }]
"""


@pytest.fixture
def folder(tmp_path):
    def write(**files):
        (tmp_path / "own").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "own" / f"{name}.toml").write_text(text, encoding="utf-8")
        return tmp_path / "own"

    return write


def mistakes(path):
    with pytest.raises(BadSetting) as caught:
        house_rules.choose(str(path)).load()
    return str(caught.value).replace(f"{path}/", "").splitlines()


def test_a_folder_adds_changes_drops_and_sets(folder):
    main = HALL + 'without = ["chief.axe"]\n[settings]\nlast_turn = 7\n[role.chief]\nhp = 30'
    rules = house_rules.choose(str(folder(main=main, kick=KICK))).load()

    chief = rules.book("en")["entries"]["chief"]
    assert (chief["hp"], chief["team"], rules.settings["last_turn"]) == (30, "orcs", 7)
    assert rules.tables.house_rules() == {
        "added": ["chief.kick"],
        "changed": ["chief"],
        "left_out": ["chief.axe"],
    }
    assert "chief.axe" not in chief["parts"]
    assert rules.title("chief.kick", "ru") == "Kick"
    assert rules.version != games.load("mythrill").version


def test_one_file_will_do_and_a_setting_overrides_it(folder):
    choice = house_rules.choose(str(folder(one=HALL + "[role.chief]\nhp = 30") / "one.toml"))
    choice.set({"house_rules": {"role": {"chief": {"hp": 31}}}}, "--set")
    assert choice.load().book("en")["entries"]["chief"]["hp"] == 31


def test_every_mistake_is_named_at_once_by_file_and_key(folder):
    path = folder(
        a=HALL + 'without = ["chief.ax"]\n[settings]\nlast_trun = 3\nties = "lots"\n[rol.x]',
        b=KICK.replace("cycle", "cicle").replace("targets", "target").replace('"hit"', '"hti"'),
        c='[role.chief]\nteam = "orks"\n[role.cheif]\nhp = 3',
        d="[role.elf",
    )
    expected = [
        ("d.toml: not valid TOML", "Expected ']'"),
        ("a.toml: settings: last_trun", "did you mean 'last_turn'?"),
        ("a.toml: settings: ties", "'lot' or 'no_execution'"),
        ("a.toml: rol", "did you mean 'role'?"),
        ("a.toml: without", "did you mean 'chief.axe'?"),
        ("c.toml: role.chief.team", "did you mean 'orcs'?"),
        ('b.toml: action."chief.kick".cicle', "did you mean 'cycle'?"),
        ('b.toml: action."chief.kick".target', "did you mean 'targets'?"),
        ('b.toml: action."chief.kick".effects[1]', "did you mean 'hit'?"),
        ("c.toml: role.cheif", "did you mean 'chief'?"),
    ]
    found = mistakes(path)
    assert len(found) == len(expected), found
    for line, (place, hint) in zip(found, expected, strict=True):
        assert line.startswith(f"{place}: ")
        assert hint in line


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "there is no .toml file"),
        ({"a": KICK}, 'extends = "NAME"'),
        ({"a": KICK + HALL}, "above any [table]"),
        ({"a": 'extends = "mithril"'}, "a.toml: extends: there are no rules called 'mithril'; did"),
        ({"a": HALL, "b": 'extends = "mafia"'}, "b.toml: extends: a.toml extends 'mythrill'"),
        ({"a": HALL + KICK, "b": KICK}, "a.toml has this key too"),
        ({"a": HALL + "[role]\nhp = 3"}, "head its lines with [role.KEY]"),
        ({"a": HALL + '[[role]]\nname = "Bat"'}, "head each with [role.KEY]"),
        ({"a": HALL + '[witch]\nname = "Witch"'}, "head its lines with [KIND.witch]"),
        ({"a": HALL + KICK + 'without = ["chief"]'}, "without: put this above the first"),
        ({"a": HALL + "[role.chief]\nhealth = 3"}, "choose from: name, aliases, text,"),
        ({"a": HALL + KICK + "[role.chief]\nactions = []"}, '[action."ROLE.KEY"]'),
        ({"a": HALL + "[action.chief.kick]\ncycle = 3"}, 'needs quotes: [action."chief.kick"]'),
        ({"a": HALL + '[role.chief]\nname = " "'}, "role.chief.name: should not be empty"),
        ({"a": HALL + "last_turn = 3"}, "put it under [settings]"),
        ({"a": HALL + "settings = 3"}, "a.toml: settings: should be a table"),
        ({"a": HALL + "[settings]\nlast_turn = 3", "b": "[settings]\nlast_turn = 4"}, "sets this"),
    ],
)
def test_a_folder_that_is_laid_out_wrongly(folder, files, said):
    assert said in mistakes(folder(**files))[0]


def test_a_name_that_is_neither_rules_nor_a_folder():
    with pytest.raises(BadSetting, match="no such folder; did you mean 'mythrill'"):
        house_rules.choose("mythril")


def test_files_as_editors_leave_them(folder):
    path = folder()
    (path / "A.TOML").write_bytes((HALL + KICK).replace("\n", "\r\n").encode("utf-16"))
    (path / "._A.toml").write_bytes(b"\x00\x05\x16\x07\xff")
    (path / "more.toml.txt").write_text(KICK)
    (path / "case.toml").write_text('game = "."\n[[turns]]')
    (path / "position.toml").write_text('game = "."\n[players]')

    choice = house_rules.choose(str(path))

    assert choice.load().tables.house_rules()["added"] == ["chief.kick"]
    assert choice.overlooked == [f"{path}/more.toml.txt: not read; its name should end in .toml"]


def test_what_loads_but_cannot_work_is_a_warning(folder, mod):
    text = """
        settings = { roster = ["chief", "goblin", "regis"], last_turn = 1 }
        [status.sad]
        name = "Sad"
        [action."chief.wave"]
        name = "Wave"
        text = "Waves."
        cycle = 8
        dormant = true
        [passive."chief.luck"]
        name = "Luck"
        triggers = [{ on = "dawn", chance = 0.25, effects = [{ do = "heal", amount = 1 }] }]
    """
    said = mod("rules", "check", folder(a=HALL + text))
    assert "a.toml: status.sad: nothing attaches it" in said
    assert 'a.toml: action."chief.wave".dormant: nothing grants it' in said
    assert 'a.toml: action."chief.wave": it has no effects' in said
    assert '"chief.luck".triggers: chance is in percent: for 25%, write 25' in said
    assert "No mistakes" in said


def test_check_counts_mistakes_and_exits_2(folder, mod):
    path = folder(a=HALL + '[role.chief]\nhp = 0\nteam = "orks"')
    assert "2 mistakes" in mod("rules", "check", path, status=2)


def test_check_finds_rules_that_break_down_only_in_play(folder, mod):
    echo = """
        [passive."everyone.echo"]
        name = "Echo"
        text = "It never ends."
        [[passive."everyone.echo".triggers]]
        on = ["dawn", "rallied"]
        effects = [{ do = "signal", moment = "rallied", to = "self", phase = "now" }]
    """
    assert "broke down in night 1" in mod("rules", "check", folder(a=HALL + echo), status=2)


@pytest.mark.parametrize("name", games.names())
def test_every_entry_is_shown_as_it_is_written(name):
    rules = games.load(name)
    for key, table in rules.tables.items():
        if "." not in key:
            assert tomllib.loads(copies.entry(rules, key))[table.kind][key] == table.fields


@pytest.mark.parametrize("name", games.names())
def test_the_settings_that_are_shown_load_unchanged(name, folder):
    rules = games.load(name)
    again = house_rules.choose(str(folder(a=copies.settings(rules)))).load()
    assert again.settings | {"rules_files": {}} == rules.settings


def test_a_copy_under_a_new_key_refers_to_its_own_parts(folder, mod):
    path = folder(baron=mod("rules", "show", "mythrill", "Chief", "--as", "baron"))
    rules = house_rules.choose(str(path)).load()

    assert rules.title("baron", "en") == "Baron"
    assert rules.tables["baron.second_shout"].fields["modifiers"][0]["of"] == "baron.shout"
    assert rules.doubts() == []
    listed = mod("rules", "list", path, "--kind", "role", "--json")
    assert listed[-1] == {"kind": "role", "key": "baron", "name": "Baron", "from": "baron.toml"}
