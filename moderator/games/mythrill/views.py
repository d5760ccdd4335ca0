"""What a reader may know of a state. docs/templates-mythrill.md describes each key."""

from moderator.engine.events import Json
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.entries import Action
from moderator.games.mythrill.night.questions import NO, options
from moderator.games.mythrill.odds import listed_odds
from moderator.games.mythrill.orders import legality
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import Scope, World


def public_view(world: World) -> Json:
    state = world.state
    dead = [unit for seat, unit in state.units.items() if seat not in world.present]
    return {
        "turn": state.turn,
        "last_turn": world.book.settings.last_turn,
        "host": state.host,
        "altar": state.altar,
        "living": list(world.present),
        "dead": [{"seat": unit.seat, "role": unit.role} for unit in dead],
        "roles": _roles(world),
        "ballot": list(state.ballot),
    }


def _roles(world: World) -> list[Json]:
    book = world.book
    roles = [
        {
            "role": unit.role,
            "team": world.public_team(unit),
            "where": unit.seen if seat in world.present else "dead",
            "seat": seat if unit.named else None,
        }
        for seat, unit in world.state.units.items()
    ]
    roles += [
        {"role": role, "team": book.roles[role].team, "where": "dead", "seat": seat}
        for seat, role in world.state.retired.items()
    ]
    # By content alone: the order of seats would tell who is who.
    return sorted(roles, key=lambda one: (book.place[one["role"] or ""], str(one)))


def own_view(world: World, unit: Unit) -> Json:
    puppets = (legality.controlled(world, unit, action) for action in world.actions(unit).values())
    puppet = next(filter(None, puppets), None)
    return card(world, unit) | {
        "seat": unit.seat,
        "known": [{"seat": s, "role": unit.knows[s]} for s in world.state.units if s in unit.knows],
        "controls": {"seat": puppet.seat} | card(world, puppet) if puppet else None,
        "joinable": [{"team": t, "pairs": n} for t, n in legality.joinable(world, unit).items()],
        "questions": [
            {"kind": q.kind, "about": q.about, "options": options(world, q), "default": NO}
            for q in world.state.questions
            if q.seat == unit.seat
        ],
    }


def card(world: World, unit: Unit) -> Json:
    book, sheet, scope = world.book, world.sheet(unit), Scope(world, unit)
    shown = [w for w in unit.statuses if w.key in book.statuses and not book.statuses[w.key].hidden]
    return {
        "role": unit.role,
        "team": unit.team,
        "form": unit.form.key if unit.form else None,
        "alive": unit.seat in world.present,
        "hp": unit.hp,
        "max_hp": unit.max_hp,
        "inside": unit.inside,
        "hosting": unit.inside and unit.team == world.state.host,
        "traits": [
            {"key": feature.key, "active": not unmet(feature.when, scope)}
            for feature in sheet.features
            if feature.kind not in ("incident", "quirk")
        ],
        "lost": list(unit.lost),
        "statuses": [
            {"key": worn.key, "wait": worn.wait, "turns": worn.turns}
            for worn in sorted(shown, key=lambda worn: (book.place[worn.key], worn.wait))
        ],
        "resources": [
            {"key": key, "value": world.resource(unit, key), "max": world.capacity(unit, key)}
            for key in sheet.resources
        ],
        "doubles": [
            {"key": d.key, "hp": d.hp, "max_hp": book.bodies[d.key].hp} for d in unit.doubles
        ],
        "odds": listed_odds(unit),
        "can_act": unit.alive,
        "stealth": legality.stealth_obstacle(world, unit),
        "marked": world.substituting(unit, "target") is not None,
        "orders": _orders(world, unit) if unit.alive else [],
    }


def _orders(world: World, unit: Unit) -> list[Json]:
    """Those that it holds, and those of its role that it has lost or has yet to unlock."""
    book, held, true_sheet = world.book, world.actions(unit), world.true_sheet(unit)
    to_come = (a for f in true_sheet.unlockable for a in book.parts(f.key, Action))
    lost = (book.actions[key] for key in unit.lost if key in book.actions)
    listed = held | {
        action.key: action for action in (*true_sheet.actions.values(), *to_come, *lost)
    }
    return [_order(world, unit, action, held) for action in listed.values()]


def _order(world: World, unit: Unit, action: Action, held: dict[str, Action]) -> Json:
    refusal = legality.obstacle(world, unit, action, held)
    return {
        "action": action.key,
        "double": world.book.double_of.get(action.key),
        "targets": action.targets,
        "together": world.together(unit, action),
        "cycle": action.cycle,
        "charges": world.charges(unit, action),
        "cooldown": world.wait(unit, action),
        "cost": dict(action.cost),
        "why_not": {"reason": refusal.reason, "details": refusal.details} if refusal else None,
    }
