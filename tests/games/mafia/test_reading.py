"""Orders as people type them."""

from pathlib import Path

import pytest

from moderator.engine.orders import Order, OrderError, Said
from moderator.engine.votes import Guess
from tests.games.mafia.table import Table

NAMES = "Ann,Bob,Alexander,Marla,Marlo,Маша,Mr. Pink,Salt and Pepper,Doc,Will,Who?,Player 7"
OTHERS = dict.fromkeys(NAMES.split(","), "Townie") | {"Ghost": {"role": "Goon", "alive": False}}


def seated(role, **more):
    return Table({"Me": role} | OTHERS, **more)


def typed():
    for line in Path(__file__).with_name("typed.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            role = line.strip("[]")
        elif line and not line.startswith("# "):
            text, _, expected = line.rpartition("=>")
            yield role, text.strip().replace("\\n", "\n"), expected.strip()


def standing_after(role, text):
    table, refusal = seated(role), None
    for message in text.split(" || "):
        try:
            refusal = table.send("Me", message).refusal
        except OrderError as error:
            refusal = error
    return " + ".join(table.spelled("Me") + ([f"!{refusal.reason}"] if refusal else []))


def test_what_people_type():
    read = {(role, text): standing_after(role, text) for role, text, _ in typed()}
    assert read == {(role, text): expected for role, text, expected in typed()}


def refusal(table, seat, text, **how):
    with pytest.raises(OrderError) as error:
        table.send(seat, text, **how)
    return error.value.reason, error.value.details


def test_a_guess_at_a_name_is_pointed_out():
    [note] = seated("Doctor").send("Me", "protect alex").notes
    assert (note.kind, note.details) == ("read_as", {"text": "alex", "seat": "Alexander"})
    assert not seated("Doctor").send("Me", "лечу Машу").notes


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("role", ["Doctor", "Redirector", "Bus Driver", "Mafia Vigilante"])
def test_a_receipt_reads_back_whatever_the_names(role, language):
    awkward = [
        "Kill",
        "sleep",
        "and",
        "to",
        "me",
        "no",
        "-=X=-",
        "?",
        "7",
        "bob",
        "BOB",
        "Маша и я",
    ]
    table = Table({"I": role} | dict.fromkeys(awkward, "Townie"))
    for action in table.rules.view(table.state, "I")["you"]["actions"]:
        for pair in zip(awkward, awkward[1:] + awkward[:1], strict=True):
            data = {"action": action["action"], "targets": list(pair[: action["targets"]])}
            order = Order("I", "team" if action["shared"] else "night", data)
            said = Said(table.rules.spell(order, table.roster, language))
            assert table.rules.read_orders(table.state, "I", said, table.roster).orders == [order]


def test_an_order_follows_the_account_through_a_change_of_name():
    table = seated("Cop")
    table.send("Me", "check Bob")
    table.roster["Bob"], table.roster["Ann"] = "Rob", "Bob"
    assert table.spelled("Me") == ["Investigate: Rob"]
    assert table.send("Me", "check Bob").orders[0].data["targets"] == ["Ann"]
    assert table.send("Me", "check Rob").orders[0].data["targets"] == ["Bob"]


@pytest.mark.parametrize("text", ["kill Bob", "recruit Bob", "protect Ghost", "hm", "Marl"])
def test_a_refusal_is_the_same_whoever_else_plays(text):
    others = {"Ann": "Cult Leader", "Bob": "Ascetic Commuter", "Marla": "Vigilante"}
    stranger = Table({"Me": "Doctor"} | OTHERS | others)
    assert refusal(seated("Doctor"), "Me", text) == refusal(stranger, "Me", text)


def test_a_long_message_with_no_order_is_refused_briefly():
    reason, details = refusal(seated("Doctor"), "Me", "word, " * 5000)
    assert (reason, len(details["text"])) == ("no_order", 120)


@pytest.mark.parametrize("bold", ["Shoot: Bob", "Kill Bob!", "Hm\nI shoot Bob", "Стреляю в Bob"])
def test_a_shot_may_be_posted_in_bold(bold):
    table = seated("Day Shooter", day=True)
    table.send("Me", f"I have had enough. {bold}", bold=bold, in_thread=True)
    assert not table.state.units["Bob"].alive
    assert table.close()[0].data == {"action": "shoot", "seat": "Me", "targets": ["Bob"]}


@pytest.mark.parametrize(
    "bold",
    [
        *("", "Bob", "Vote: Bob", "Do not shoot Bob", "Someone should shoot Bob", "Shoot Bob?"),
        *("Protect Bob", "sleep", "Ann will shoot Bob", "We should kill Bob", "Shoot!", "Kill it"),
    ],
)
def test_the_rest_of_the_thread_is_talk(bold):
    table = seated("Day Shooter Doctor", day=True)
    assert not table.send("Me", f"shoot Bob {bold}", bold=bold, in_thread=True)


def test_nothing_is_read_from_the_thread_at_night():
    assert not seated("Vigilante").send("Me", "Kill Bob", bold="Kill Bob", in_thread=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("shoot alex", "exact_name"),
        ("Bob", "no_order"),
        ("I am tempted to shoot Bob", "unclear"),
        ("shoot Bob if he claims cop", "unclear"),
        ("shoot Bob\nshoot Ann", "two_orders"),
        ("sleep", "day_sleep"),
    ],
)
def test_a_shot_is_never_fired_on_a_guess(text, reason):
    assert refusal(seated("Day Shooter", day=True), "Me", text)[0] == reason


def test_a_hosts_verb_neither_hides_a_keyword_nor_gives_away_a_closed_setup():
    house = {"action": {"hex": {"name": "Hex", "verbs": ["sleep", "pick"]}}}
    table = seated("Doctor", house_rules=house, open_setup=False)
    table.send("Me", "I pick Bob")
    assert table.spelled("Me") == ["Protect: Bob"]
    table.send("Me", "sleep")
    assert table.spelled("Me") == ["Sleep"]
    assert refusal(table, "Me", "hex Bob")[0] == refusal(table, "Me", "jinx Bob")[0]


def test_a_commuter_may_name_himself():
    assert standing_after("Commuter", "commute Me") == "Commute"


def test_votes():
    table = seated("Townie", day=True)

    def read(text):
        return table.rules.read_vote(table.state, "Me", text, table.roster)

    assert (type(read("Bob")), read("Bob").data) == (Order, {"target": "Bob"})
    assert (type(read("Alexnader")), read("Alexnader").data) == (Guess, {"target": "Alexander"})
    for language in ("en", "ru"):
        nobody = Order("Me", "vote", {"target": None})
        assert read(table.rules.spell(nobody, table.roster, language)) == nobody
    with pytest.raises(OrderError, match="night"):
        seated("Townie").vote("Me", "Bob")
