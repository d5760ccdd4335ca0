import subprocess
import sys

from tests.processes import PATIENCE

ENDLESS = """
from itertools import count
from moderator.simulation.workers import results

for number, result in enumerate(results(abs, count(), jobs=2)):
    assert result == number
    if number == 100:
        print("going", flush=True)
"""


def test_results_come_in_order_and_workers_do_not_outlive_a_killed_parent():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "going\n"
        finally:
            process.kill()
        # The pipes close only when every process that inherited them has gone.
        process.communicate(timeout=PATIENCE)
