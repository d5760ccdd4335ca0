"""What in a host's rules loads, but cannot work as it was meant to."""

import re
from collections.abc import Iterator

from moderator.engine.effects import Effect
from moderator.games.mafia.book import Book
from moderator.games.mafia.effects.knowledge import Tell
from moderator.games.mafia.effects.steering import Attach
from moderator.games.mafia.entries import Action, Circle, Entry, Held, Role, Setup, Side, Status
from moderator.games.mafia.setups import Deck, possible_traits

_FOR_ONE_NIGHT = {"block", "redirect", "swap", "hide", "protect", "guard"}
_OF_VISITS = {"track", "watch"}
_WHILE_ACTIONS_ARE_TO_COME = {"nightfall", "visit", "visited"}
_WITH_NO_OTHER = {"deal", "nightfall", "death", "dawn", "dusk"}
_BY_THE_TARGET = {"target", "visitors", "visited"}
_WHAT_A_TEXT_TELLS = {
    *("actions", "effects", "triggers", "vetoes", "modifiers", "pierces", "when", "wins"),
}
_BLANK = re.compile(r"\{(?!actor\}|target\}|player\})\w+\}")


def doubts(book: Book, deck: Deck) -> list[str]:
    return [
        str(book.tables[key].mistake(doubt))
        for key, entry in book.entries.items()
        if book.tables[key].own
        for doubt in (
            *_misdescribed(book, entry),
            *_shared(book, entry),
            *_unused(book, deck, entry),
            *(_of_an_action(book, entry) if isinstance(entry, Action) else ()),
            *(_of_triggers(entry) if isinstance(entry, Held) else ()),
        )
    ]


def _unused(book: Book, deck: Deck, entry: Entry) -> Iterator[str]:
    key, held = entry.key, book.held.values()
    if isinstance(entry, Action) and not any(key in trait.actions for trait in held):
        yield f'nobody has this action; give a role: actions = ["{key}"]'
    if isinstance(entry, Status) and not any(key in e.gives for e in book.entries.values()):
        yield f'nothing attaches this status; add an effect: {{ do = "attach", status = "{key}" }}'
    if isinstance(entry, Circle) and not any(trait.circle == key for trait in held):
        yield f'nobody is in this circle; give a role or a side: circle = "{key}"'
    is_new = isinstance(entry, Role) and not book.tables[key].shipped
    if is_new and not _is_dealt(book, deck, entry):
        yield "the setup in force never deals this role; name it in the setting `roles`"
    if isinstance(entry, Setup) and deck.key and not book.tables[deck.key].own:
        yield f'the setup in force is {deck.key!r}; to deal this one, set setup = "{key}"'


def _shared(book: Book, entry: Entry) -> Iterator[str]:
    for other in book.entries.values():
        if other.kind != entry.kind or other is entry:
            continue
        if isinstance(entry, Held) and other.name.casefold() == entry.name.casefold():
            heading = f"[{other.kind}.{other.key}]"
            yield f"{heading} has this name too; rename this, or use that heading to change that"
        circle = entry.circle if isinstance(entry, Side) else None
        if circle and isinstance(other, Side) and other.circle == circle:
            yield f"it shares a circle with {other.name}, so each would know and hear the other"


def _aimless(effect: Effect, entry: Entry) -> Iterator[str]:
    if effect.to.name == "second" and not (isinstance(entry, Action) and entry.aim == "detour"):
        yield f'its {effect.do} falls on nobody: only an action with aim = "detour" has a second'
    if effect.to.name == "source" and not isinstance(entry, Status):
        yield f"its {effect.do} falls on nobody: only a status has a source"


def _of_triggers(entry: Held) -> Iterator[str]:
    for trigger in entry.triggers:
        for effect in trigger.effects:
            yield from _aimless(effect, entry)
            moments, do = " or ".join(trigger.on), effect.do
            if effect.to.name in _BY_THE_TARGET and _WITH_NO_OTHER.issuperset(trigger.on):
                yield f"on {moments} there is no other player, so its {do} needs another `to`"
            if do in _FOR_ONE_NIGHT and _WHILE_ACTIONS_ARE_TO_COME.isdisjoint(trigger.on):
                yield f"on {moments}, its {do} changes nothing; attach a status"


def _of_an_action(book: Book, entry: Action) -> Iterator[str]:
    for effect in entry.effects:
        yield from _aimless(effect, entry)
    for condition in entry.when:
        if condition.name.startswith("other_") or condition.name in ("self", "ally"):
            yield f"its `when` is asked before it has a target; put {condition.text!r} on an effect"
    if "redirect" in entry.does and entry.targets == 2 and entry.aim != "detour":
        yield 'both targets are turned onto the actor; for one onto the other, add aim = "detour"'
    if entry.phase == "day":
        for do in sorted(entry.does & _OF_VISITS):
            yield f"nobody visits by day, so its {do} finds nothing"
        for do in sorted(entry.does & _FOR_ONE_NIGHT):
            yield f"a day action is over at once, so its {do} changes nothing; attach a status"
        return
    for effect in entry.effects:
        if isinstance(effect, Attach) and (effect.wait, effect.turns) == (0, 1):
            kit = book.kit((effect.status,))
            if "vote" in kit.modifiers or "elimination" in kit.vetoes:
                yield f"{effect.status!r} ends at dawn, before there is a vote; add wait = 1"


def _misdescribed(book: Book, entry: Entry) -> Iterator[str]:
    table = book.tables[entry.key]
    changed = sorted(table.changed.keys() & _WHAT_A_TEXT_TELLS)
    if table.shipped and entry.text and changed and "text" not in table.changed:
        yield f"`{changed[0]}` is changed, and players still read the old `text`; give a new one"
    for piece in entry.pieces:
        if isinstance(piece, Tell) and (blank := _BLANK.search(piece.text)):
            yield blank[0] + " is sent as it stands; the blanks are {actor}, {target} and {player}"
    conditional = "when" in table.fields or any(piece.when for piece in entry.pieces)
    if conditional and not entry.text and not isinstance(entry, Status):
        yield "it has conditions, which only a `text` can explain to its player"


def _is_dealt(book: Book, deck: Deck, role: Entry) -> bool:
    return any(trait is role for trait in possible_traits(book, deck, deck.seats[-1]))
