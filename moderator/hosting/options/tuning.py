"""Changes a game's options after it has opened, and tells the players what concerns them."""

from collections.abc import Mapping

from moderator.engine.ruleset import BadSetting
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.options import dials
from moderator.hosting.options.dials import Dial
from moderator.hosting.scenes import rounds
from moderator.hosting.seats import entrants
from state.tables import LIVE

# Each of these has a sentence in desk/options.j2.
PUBLIC = (
    *("deadline", "night-deadline", "scene-deadline", "zone", "language", "approval", "letters"),
    *("edited-votes", "deleted-votes", "confirm-within", "longest-leave", "prod-after"),
    *("prod-wait", "post-cap", "post-minimum", "goodbye-posts", "night-talk", "remind-before"),
)


def change(desk: Desk, texts: Mapping[str, str]) -> list[Dial]:
    """Returns those that have changed. They hold for what is read, and for turns, from now on."""
    game, before = desk.game, desk.options
    for key in texts:
        if lack := lacking(desk, _dial(desk, key)):
            raise Declined(f"there are no {lack} in {game.name}")
    after = dials.turned(before, texts)
    changed = [dial for dial in dials.dials().values() if dial.value(before) != dial.value(after)]
    if not changed:
        return []
    if game.stage not in LIVE:
        raise Declined(f"{game.name} is over")
    game.options = after.model_dump(mode="json")
    desk.refresh()
    rounds.check_kinds(desk)
    if after.seats.cap != before.seats.cap:
        entrants.apply_cap(desk)
    for dial in changed:
        journal.record_command(desk, f"game set {dial.key} {dial.shown(after)}")
    if public := [dial.key for dial in changed if dial.key in PUBLIC]:
        turn = desk.turn if game.stage == "playing" else None
        open_turn = {"turn": turn.number, "deadline": turn.deadline} if turn else {"turn": 0}
        desk.post("options", desk.render("desk/options", keys=public, **open_turn))
    return changed


def lacking(desk: Desk, dial: Dial) -> str | None:
    """What the option is about, if the game's rules have no such thing."""
    rules = desk.ruleset
    if dial.path[0] == "votes" and not rules.has_votes:
        return "votes"
    if dial.key == "letters" and not rules.has_letters:
        return "letters"
    if dial.is_by_scene and not rules.scene_kinds:
        return "scenes"
    alternates = rules.phase(1).kind != rules.phase(2).kind
    # One that is set is in force, even where every turn is a night.
    if dial.key == "night-deadline" and not (alternates or desk.options.night_deadline):
        return "days and nights"
    return None


def _dial(desk: Desk, key: str) -> Dial:
    if key.replace("-", "_") in desk.ruleset.settings and dials.find(key) is None:
        raise BadSetting(f"{key!r} is a setting of the rules; see mod rules update --help")
    return dials.named(key)
