import pytest

from tests.games.dungeon.orders.cellar import Cellar, notes

MAGE = {"mag": 5, "int": 5}
LITTER = {"floor": {"G4": ["spear"], "B7": ["mana_potion"]}}


@pytest.mark.parametrize(
    ("carried", "text", "reading"),
    [
        ("lockpick", "go to the chest and pick it", "Move next to I2, then Pick lock on I2"),
        ("pick", "E1, use pick on rubble", "Move 1 east, then Excavate on H5 (Pickaxe)"),
        ("pick", "pick up the spear and equip it", "Pick up Spear, then Equip Spear"),
        ("pick", "go to the mana potion and pick it up", "Move to B7, then Pick up"),
        ("teleport", "teleport next to Bob", "Teleport on G4"),
        ("barrier_ward", "put up wards on G3 and G5", "Barrier Ward on G3 + G5"),
        ("basic_poison", "coat my bow with poison", "Basic Poison (Short Bow)"),
        ("explosive_ammo", "shoot C3 with explosive ammo", "Explosive Ammo on C3"),
        ("time_bomb", "plant time bomb east, 3 rounds", "Time Bomb on G4 (countdown 3)"),
        ("lightfoot", "lightfoot, E3 N2 W1", "Lightfoot, then move 3 east, 2 north, 1 west"),
        ("pick", "Once Bob has moved I go to H3", "Move to H3. After Bob"),
        ("pick", "1 вправо, раскапываю завал", "Move 1 east, then Excavate on H5"),
    ],
)
def test_an_order_is_read_and_reads_back_in_russian(carried, text, reading):
    game, again = (Cellar({"H5": "%"}, MAGE | {"items": [carried]}, **LITTER) for _ in range(2))
    assert game.post(text).refusal is None
    assert game.reading() == reading
    again.say(game.reading("ru"))
    assert again.reading() == reading


@pytest.mark.parametrize("text", ["E3, pick the lock and open it", "E3, pick the lock, open it"])
def test_a_picked_door_may_be_opened_in_the_same_action(text):
    game = Cellar({"J4": "L"})
    assert game.post(text).refusal is None
    assert game.reading() == "Move 3 east, then Pick lock on J4, then Open on J4"


def test_a_vague_action_beside_a_clear_one_is_asked_about():
    game = Cellar(ada={"items": ["health_potion", "mana_potion"], "at": "F5"})
    assert game.post("drink a potion and attack beetle 1").refusal.reason == "which_action"


def test_the_rulebooks_own_conditional_order_is_understood():
    game = Cellar()
    game.post(
        "If the beetle to the south is still alive, attack it. If it is dead, pick the chest."
    )
    assert game.reading() == (
        "If Bombardier Beetle 1 is alive: Attack Bombardier Beetle 1; "
        "otherwise if Bombardier Beetle 1 is not alive: Pick lock on I2"
    )


def test_a_post_without_bold_waits_for_a_yes_and_a_message_does_not():
    game = Cellar()
    asked = game.say("N2 then search, I guess", in_thread=True).refusal
    assert (asked.reason, asked.details["text"], game.reading()) == (
        "not_bold",
        "N2 then search",
        None,
    )
    game.say("yes", in_thread=True)
    assert game.reading() == "Move 2 north, then Search"
    game.say("rest")
    assert game.reading() == "Rest"


@pytest.mark.parametrize("talk", ["I think we should rest soon", "let's search the room first"])
def test_talk_gets_no_reply(talk):
    assert not Cellar().say(talk, in_thread=True)


def test_advice_in_bold_is_no_order_and_its_writer_is_told():
    heard = Cellar().say("Jane should shoot goblin", bold="shoot goblin", in_thread=True)
    assert (heard.orders, list(notes(heard))) == ([], ["only_advice"])


@pytest.mark.parametrize(
    ("text", "reason", "outcome"),
    [
        ("N1 W2, attack goblin, search", "one_action", "rest"),
        ("N1, attack goblin", "not_adjacent", "move"),
        ("N1, disarm", "no_disarming", "move"),
        ("cast teleport to B2", "not_owned", "hold"),
        ("use Aridyn Flask on health potion", "not_owned", "hold"),
    ],
)
def test_an_illegal_order_names_its_rule_and_what_stands(text, reason, outcome):
    refusal = Cellar().say(text).refusal
    assert (refusal.reason, refusal.details["outcome"]) == (reason, outcome)


def test_further_actions_are_taken_on_trust_if_a_friend_could_cast_haste():
    text = "S1, attack beetle 1, E2, attack beetle 2"
    assert Cellar().say(text).refusal.reason == "split_move"
    heard = Cellar(players={"Bob": {"mag": 2, "items": ["haste"]}}).say(text)
    assert heard.refusal is None
    assert "if_hasted" in notes(heard)
