import subprocess
import sys
from pathlib import Path

from tests.drills.crashes.ordeal import KINDS

ROOT = Path(__file__).parents[3]


def test_the_daemon_and_each_command_survive_sigkill():
    soak = [sys.executable, "-m", "tests.soak.kills", "--kills", "30"]
    done = subprocess.run(soak, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(kind in done.stdout for kind in KINDS)
