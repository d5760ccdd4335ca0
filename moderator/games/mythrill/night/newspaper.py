"""What the public learns of actions and deaths.

It is told what was attempted, and never what came of it. So nothing here may read hp, position or
any other secret.
"""

from typing import TYPE_CHECKING

from moderator.games.mythrill.deed import Deed
from moderator.games.mythrill.night.effect import does, harms
from moderator.games.mythrill.state import Unit

if TYPE_CHECKING:
    from moderator.games.mythrill.night.night import Night


def report(night: "Night", deed: Deed) -> None:
    action, actor = deed.action, deed.actor
    stealth = deed.command.stealth and (not deed.partner or deed.partner.command.stealth)
    if stealth or action.newspaper == "nothing":
        return
    named = action.newspaper == "all" and night.book.settings.newspaper_targets
    faces = [target.face for target in deed.targets] if named else []
    faces.sort(key=night.book.place.__getitem__)
    night.log.publish(
        "action", cycle=action.cycle, actor=deed.face, action=action.key, targets=faces
    )
    if deed.own and len(faces) == len(deed.command.targets) == 1 and faces[0] in night.book.roles:
        actor.met[deed.command.targets[0]] = faces[0]
    if any(c.wanted and c.name in ("inside", "hosting") for c in action.when):
        actor.seen = "inside"
    if does(action, "hit", "kill"):
        for target in deed.targets:
            night.deeds.in_print.setdefault(target.seat, []).append(deed)
    if does(action, "expel"):
        _lose_track(night, [t for t in deed.targets if not t.form] if named else night.living())


def _lose_track(night: "Night", suspects: list[Unit]) -> None:
    """Nobody is told whether a kick worked, unless the role is one that cannot be moved."""
    for unit in suspects:
        if unit.seen == "inside" and not night.recruit(unit.seat, unit.role).inside:
            unit.seen = "unknown"


def obituary(night: "Night", unit: Unit) -> None:
    book = night.book
    attacks = {(d.action.key, d.face) for d in night.deeds.in_print.get(unit.seat, ())}
    causes = [
        {"actor": face, "action": action}
        for action, face in sorted(attacks, key=lambda attack: [book.place[k] for k in attack])
    ]
    blamed = None
    if night.verdict:
        nominee, event = night.verdict[0], book.events[night.verdict[1]]
        for_all = any(effect.to.name == "everyone" for effect in event.effects)
        if harms(book, event) and (for_all or nominee == unit.seat):
            blamed = event.key
    unit.named = True
    night.log.publish("death", seat=unit.seat, role=unit.role, causes=causes, event=blamed)
