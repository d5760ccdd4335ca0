from moderator.engine.agenda import Agenda


def test_lowest_key_first_and_equals_in_the_order_added():
    agenda = Agenda((0,))
    for key, item in [(2, "c"), (1, "b"), (1, "a")]:
        agenda.add((key,), item)
    assert list(agenda) == ["b", "a", "c"]


def test_it_can_be_altered_while_it_runs():
    agenda = Agenda((0,))
    tickets = {item: agenda.add((key,), item) for key, item in enumerate("abcd", start=1)}
    served = []
    for item in agenda:
        served.append((item, agenda.now))
        if item == "a":
            agenda.cancel(tickets["b"])
            agenda.move(tickets["d"], (2,))
            agenda.add((0,), "late")
    assert served == [("a", (1,)), ("late", (0,)), ("d", (2,)), ("c", (3,))]


def test_what_is_over_cannot_be_moved_back_on():
    agenda = Agenda((0,))
    served, cancelled = agenda.add((1,), "served"), agenda.add((2,), "cancelled")
    agenda.cancel(cancelled)
    assert list(agenda) == ["served"]
    agenda.move(served, (3,))
    agenda.move(cancelled, (3,))
    assert list(agenda) == []
