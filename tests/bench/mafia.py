"""Times one night in which every player acts, beside the PyPI engine `mafia` on the same orders.

pip install --target /tmp/peer mafia==1.0.0
PYTHONPATH=/tmp/peer python -m tests.bench.mafia
"""

import importlib.util
import io
import statistics
import sys
import time
from contextlib import redirect_stderr
from pathlib import Path

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said

PEER = Path(__file__).resolve().parents[3] / "shared" / "bench" / "peer_night.py"
NIGHTS = {18: 51, 180: 11, 1800: 11}
FASTER = {18: 5, 180: 50}  # than the peer, which does not finish 1,800
GROWTH = 15  # from 180 players to 1,800
ROLES = {
    "kill": "Vigilante",
    "protect": "Doctor",
    "block": "Roleblocker",
    "redirect": "Redirector",
    "investigate": "Cop",
}
RULES = games.load("mafia")


def peer_script():
    # This file is called mafia.py too, and would be imported in the peer's place.
    sys.path = [
        entry for entry in sys.path if Path(entry).resolve() != Path(__file__).resolve().parent
    ]
    if not (PEER.exists() and importlib.util.find_spec("mafia")):
        sys.exit(f"This needs {PEER}, and the peer:\n\n{__doc__.partition(chr(10) * 2)[2]}")
    spec = importlib.util.spec_from_file_location("peer_night", PEER)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    return script


def ours(plan, seed):
    """Seconds of CPU for resolving, and for reading the orders too. Both validate them."""
    players, typed = {}, {}
    for kind, seat, target, second in plan:
        name = f"p{seat:04} of {seed}"  # new names, so that no night gains from the one before
        players[name] = {"role": ROLES[kind], "side": "town" if seat % 4 else "mafia"}
        typed[name] = f"{kind} p{target:04} of {seed}"
        if kind == "redirect":
            typed[name] += f" to p{second:04} of {seed}"
    dice, stage = Dice(str(seed).encode(), "main", 2), RULES.stage()
    state, roster = stage.position({"players": players}, dice, "bench")
    state = stage.set_phase(state, voting=False)

    started, orders = time.process_time(), []
    for seat, text in typed.items():
        orders += RULES.read_orders(state, seat, Said(text), roster).orders
    read = time.process_time()
    outcome = RULES.resolve(state, orders, dice)
    resolved = time.process_time()

    handled = sum(step["kind"] in ("acts", "blocked") for step in RULES.explain(outcome.events))
    if handled != len(plan):
        sys.exit(f"only {handled} of {len(plan)} orders were handled")
    return resolved - read, resolved - started


def measured(script):
    """By size: our times, and the peer's. The sizes take turns, so that any load falls on all."""
    found = {size: ([], []) for size in NIGHTS}
    for seed in range(max(NIGHTS.values())):
        for size in (size for size, nights in NIGHTS.items() if seed < nights):
            found[size][0].append(ours(script.plan(size, seed), seed))
            if size in FASTER:
                with redirect_stderr(io.StringIO()):
                    found[size][1].append(script.time_night(size, seed))
    return found


def main():
    found, medians, missed = measured(peer_script()), {}, []
    print("players   peer, ms   resolving, ms   with reading, ms")
    for size, (times, theirs) in found.items():
        medians[size] = [statistics.median(column) for column in zip(*times, strict=True)]
        peer = statistics.median(theirs) if theirs else None
        cells = [f"{1000 * s:.2f}" + (f" ({peer / s:.0f}x)" if peer else "") for s in medians[size]]
        print(f"{size:7} {f'{1000 * peer:.1f}' if peer else '':>10} {cells[0]:>15} {cells[1]:>18}")
        if peer and peer / medians[size][1] < FASTER[size]:
            missed.append(f"{size} players are not {FASTER[size]} times as fast as the peer.")
    growth = [large / small for large, small in zip(medians[1800], medians[180], strict=True)]
    print(f"1,800 players cost {growth[0]:.1f} times what 180 do; with reading, {growth[1]:.1f}.")
    if max(growth) > GROWTH:
        missed.append(f"That is over the target of {GROWTH}.")
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
