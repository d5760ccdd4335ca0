import json
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from moderator.games.mythrill.ruleset import Mythrill
from tests.processes import MOD, PATIENCE

QUICK = ("simulate", "--players", 10, "--set", "last_turn=3")
# The Dragon strikes for 2 or more on most nights, and the Goblin cannot get through 500 hp.
DUEL = """
roster = ["Dragon", "Goblin"]
without = ["evil", "neutral", "special"]
last_turn = 60
stalemate = "draw"
[house_rules.role.dragon]
hp = 500
"""


def test_a_seed_gives_the_same_figures_with_any_number_of_jobs(mod):
    alone, shared = (mod(*QUICK, "--games", 20, "--jobs", jobs, "--json") for jobs in (1, 2))

    assert alone == shared
    assert sum(side["wins"] for side in alone["sides"]) == alone["games"] == 20
    assert sum(side["seats"] for side in alone["sides"]) == 10
    assert alone["lengths"]["longest"] == 3


def test_a_house_rule_decides_the_table_and_the_chart_is_drawn(mod, tmp_path):
    (settings := tmp_path / "duel.toml").write_text(DUEL)
    chart = tmp_path / "duel.png"
    output = mod("simulate", "--settings", settings, "--games", 8, "--jobs", 1, "--chart", chart)

    assert re.search(r"Grey Dwarves +1 +8 +100\.0% +67\.6% to 100\.0% +█+", output)
    assert re.search(r"Orcs +1 +0 +0\.0% +0\.0% to 32\.4%", output)
    assert Image.open(chart).format == "PNG"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--players", 9], "these rules seat 10 to 19"),
        (["--players", 0], "these rules seat 10 to 19"),
        (["--games", 0], "--games"),
        (["--set", "last_tern=3"], "last_turn"),
        (["--chart", "wins.jpg"], "must end in .png"),
        (["--chart", "nowhere/wins.png"], "there is no folder nowhere"),
    ],
)
def test_bad_options_are_refused_before_any_game(mod, arguments, complaint):
    assert complaint in mod("simulate", *arguments, status=2)


def test_a_crash_is_reported_with_a_command_that_repeats_it(mod, monkeypatch):
    resolve = Mythrill.resolve

    def faulty(self, state, orders, dice):
        if state.turn == 2 and dice.roll(4, "fault") == 1:
            raise KeyError(dice.key)
        return resolve(self, state, orders, dice)

    monkeypatch.setattr(Mythrill, "resolve", faulty)
    output = mod(*QUICK, "--games", 12, "--jobs", 1, status=1)
    crashed = int(re.search(r"(\d+) of 12 games crashed", output)[1])
    error, command = re.findall(r"(Turn 2: KeyError.*)\n  to repeat it: mod (.*)", output)[-1]

    assert f"{12 - crashed} games of" in output
    assert error in mod(*shlex.split(command), status=1)


def children(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def handles_ctrl_c(process):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(caught[1], 16) >> signal.SIGINT - 1 & 1


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc")
def test_ctrl_c_reports_the_games_so_far_and_leaves_no_worker_behind():
    command = [MOD, *map(str, QUICK), "--games=1000000", "--jobs=2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, text=True, **pipes) as process:
        try:
            give_up = time.monotonic() + PATIENCE
            # Two workers and multiprocessing's own tracker.
            while len(children(process)) < 3 or not handles_ctrl_c(process):
                assert time.monotonic() < give_up
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            # The pipes close only when every process that inherited them has gone.
            output, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()

    games = json.loads(output)["games"]
    assert errors == f"Error: stopped after {games:,} of 1,000,000 games\n"
    assert process.returncode == 1
