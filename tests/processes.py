"""`mod` as a host runs it: in processes of its own."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

MOD = Path(sys.executable).with_name("mod")
PATIENCE = 60


def begin(*arguments, **environment):
    return subprocess.Popen(
        [MOD, *map(str, arguments)],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def finish(process, status=0):
    try:
        output, _ = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert process.returncode == status, output
    return output


def run(*arguments, status=0, **environment):
    output = finish(begin(*arguments, **environment), status)
    return json.loads(output) if "--json" in arguments else output


@contextmanager
def daemon(**environment):
    """At the end it must stop cleanly on SIGTERM. Its log is then in `.log`."""
    process = begin("run", **environment)
    try:
        assert "hosting from" in process.stdout.readline()
        yield process
        process.send_signal(signal.SIGTERM)
        process.log = finish(process)
        assert "Traceback" not in process.log
        assert process.log.endswith("stopped\n")
    finally:
        process.kill()
        process.wait()


async def eventually(condition):
    for _ in range(PATIENCE * 4):
        if found := condition():
            return found
        await asyncio.sleep(0.25)
    raise AssertionError(f"not after {PATIENCE} s")
