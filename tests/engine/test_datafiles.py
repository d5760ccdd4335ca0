import pytest

from moderator.engine.datafiles import read_toml
from moderator.engine.ruleset import BadSetting


@pytest.mark.parametrize(
    ("line", "told"),
    [("```toml", "remove the ```"), ("b =\u00a02", "no-break"), ("b = “x”", "straight quotes")],
)
def test_what_pasting_leaves_behind_is_named(tmp_path, line, told):
    (tmp_path / "pasted.toml").write_text(f"a = 1\n{line}\n", "utf-8")
    with pytest.raises(BadSetting, match=f"line 2.*{told}"):
        read_toml(tmp_path / "pasted.toml")
