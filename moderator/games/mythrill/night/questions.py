"""Questions put to players, and what follows: joining, defection, a second life."""

from moderator.games.mythrill.deed import JOIN
from moderator.games.mythrill.entries import Joining
from moderator.games.mythrill.night import life
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Petition, Question, Unit
from moderator.games.mythrill.world import World

YES, NO = "yes", "no"
SECOND_CHANCES = 3  # it is offered to so many of the dead; one more death ends it


def options(world: World, question: Question) -> list[str]:
    if question.kind == "second_life":
        return [key for key, role in world.book.roles.items() if role.newcomer] + [NO]
    return [YES, NO]


def joining(world: World, unit: Unit) -> Joining | None:
    """The rule by which the unit may yet join a team."""
    rules = world.book.parts(unit.role, Joining)
    return rules[0] if rules and not unit.joined else None


def pairs_to_name(world: World, rule: Joining, team: str) -> int:
    """From what is public, so that the number betrays no defection."""
    living = (world.state.units[seat] for seat in world.present)
    return min(rule.pairs, sum(world.public_team(unit) == team for unit in living))


def _answer(night: Night, question: Question) -> str:
    answer = night.ordered(question.seat, question.slot)
    return answer["choice"] if answer and question in night.opening.questions else NO


def second_life(night: Night) -> None:
    """In the last cycle."""
    incident, state = night.book.hooks.get("second_life"), night.state
    for question in night.opening.questions:
        if question.kind != "second_life" or not incident or len(state.fallen) > SECOND_CHANCES:
            continue
        old, role = state.units[question.seat], _answer(night, question)
        if role in night.book.roles and not old.alive:
            unit = state.units[old.seat] = night.recruit(old.seat, role)
            unit.knows, unit.met, unit.named = old.knows, old.met, True
            state.retired = state.retired | {old.seat: old.role}
            state.happened += (incident.key,)
            life.revive(night, unit, incident.key)
            night.log.publish("incident", incident=incident.key)


def hear_answers(night: Night) -> None:
    """At dawn, before the Hall is settled."""
    state = night.state
    for question in night.opening.questions:
        unit = state.units[question.seat]
        defects = question.kind == "defection" and _answer(night, question) == YES
        if defects and question.about and night.members(unit.team) == [unit]:
            unit.team = question.about
            night.refit(unit)
            night.log.step("defects", question.about, unit)
            night.log.tell(unit.seat, "defected", team=unit.team)
    for petition in night.opening.petitions:
        unit = state.units[petition.seat]
        if not unit.joined:
            _answer_petition(night, unit, petition)
    state.questions, state.petitions = (), ()


def _answer_petition(night: Night, unit: Unit, petition: Petition) -> None:
    asked = Question(petition.leader, "joining", unit.role) if petition.leader else None
    accepted = bool(asked and _answer(night, asked) == YES)
    accepted = accepted and unit.alive and bool(night.members(petition.team))
    night.log.tell(unit.seat, "joining", team=petition.team, accepted=accepted)
    if accepted:
        unit.team, unit.joined = petition.team, True
        night.refit(unit)
        night.log.step("joins", petition.team, unit)
        night.log.publish("joined", role=unit.role, team=unit.team)


def ask(night: Night) -> None:
    """The questions of the coming turn."""
    state = night.state
    for unit in night.living():
        if (request := night.ordered(unit.seat, JOIN)) and (rule := joining(night, unit)):
            leader = _leader(night, request["team"], request["guesses"])
            state.petitions += (
                Petition(unit.seat, request["team"], leader.seat if leader else None),
            )
            night.log.step("petitions", rule.key, unit, leader, team=request["team"])
            if leader:
                state.questions += (Question(leader.seat, "joining", unit.role),)
    _offer_second_life(night)


def _leader(night: Night, team: str, guesses: dict[str, str]) -> Unit | None:
    """The first listed of the team's living members, if the guesses were right when made."""
    named = [(night.opening.units[seat], role) for seat, role in guesses.items()]
    if not all(unit.team == team and unit.role == role for unit, role in named):
        return None
    place = night.book.place

    def precedence(unit: Unit) -> tuple[bool, int]:
        return night.book.roles[unit.role].team != team, place[unit.role]

    return min(night.members(team), key=precedence, default=None)


def _offer_second_life(night: Night) -> None:
    incident, state = night.book.hooks.get("second_life"), night.state
    if not incident or incident.key in state.happened or len(state.fallen) > SECOND_CHANCES:
        return
    for seat in state.fallen:
        question = Question(seat, "second_life")
        if not (seat in state.asked or state.units[seat].alive or state.units[seat].removed):
            if len(options(night, question)) > 1:
                state.asked += (seat,)
                state.questions += (question,)
            return
