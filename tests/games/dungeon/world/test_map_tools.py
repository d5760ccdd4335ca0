def test_a_generated_map_can_be_copied_edited_and_checked(mod, tmp_path):
    file = tmp_path / "mine.txt"
    mod("map", "copy", "--rules", "dungeon", "--map", "old_mine", "--seed", "3", "--out", str(file))
    assert "Not yet fit" not in mod("map", "show", str(file), "--rules", "dungeon")

    file.write_text(f"{file.read_text()}goal: A1\n")

    assert "A1 needs a chest" in mod("map", "show", str(file), "--rules", "dungeon")
