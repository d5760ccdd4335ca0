import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from bs4 import BeautifulSoup


def test_the_demo_plays_to_the_end_and_verifies(mod, home, tmp_path):
    out = tmp_path / "out"
    told = mod("demo", "--seed", 7, "--language", "ru", "--out", out)
    assert told.endswith(f"{out / 'thread.html'}\n")
    assert not home.path.exists()

    archive = json.loads((out / "archive.json").read_text())
    thread = BeautifulSoup((out / "thread.html").read_text(), "lxml")
    assert len(thread.select('img[src^="data:image/png"]')) == len(archive["turns"])
    assert archive["dice_key"] in thread.select("article")[-1].text
    inbox = (out / "inbox.html").read_text()
    assert "приказы приняты" in inbox
    assert not re.search("НЕ приняты|не засчитано", inbox)
    account = BeautifulSoup((out / "account.html").read_text(), "lxml")
    assert len(account.select("#turn-0 tr.alive")) == 19

    verdict = mod("verify", out / "archive.json", "--thread", out / "thread.html")
    assert verdict.endswith("every seal are those that the thread shows.\n")
    archive["dice_key"] = "0" * 64
    (out / "archive.json").write_text(json.dumps(archive))
    assert "does not check out" in mod("verify", out / "archive.json", status=1)


def test_the_demo_runs_from_a_wheel_outside_the_checkout(tmp_path):
    root = Path(__file__).parents[1]
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=root, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    # With -S the checkout's own path file is not read, so only the wheel can supply the code.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    program = (
        f"import sys; sys.path += {[str(tmp_path / 'site'), *libraries]!r}; "
        "from moderator.cli import main; main(['demo'])"
    )
    subprocess.run([sys.executable, "-IS", "-c", program], cwd=tmp_path, check=True)
    assert "data:image/png" in (tmp_path / "demo/thread.html").read_text()
