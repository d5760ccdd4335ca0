"""Players' questions, and the host's own words."""

from typing import Annotated

from moderator.hosting.command import Listing, Passage, command
from moderator.hosting.desk import Desk
from moderator.hosting.mail import questions, speaking
from state.tables import Player


@command("questions list", short="questions", example="mod questions list hall --json")
def list_(desk: Desk) -> Listing:
    """Show the players' questions that wait for you. They may hold secrets."""
    rows = [
        {"id": one.id, "from": questions.sender(desk, one), "text": questions.text(one)}
        for one in questions.waiting(desk)
    ]
    return Listing(rows, "No questions are waiting.")


@command(
    "questions answer QUESTION TEXT", short="answer", example='mod questions answer hall 3 "Yes."'
)
def answer(desk: Desk, question: int, text: Passage) -> str:
    """Send a player your answer. It may hold BBCode."""
    asker = questions.answer(desk, question, speaking.markup(text))
    return f"Your answer to question {question} is on its way to {asker}."


@command("questions dismiss QUESTION", short="dismiss", example="mod questions dismiss hall 3")
def dismiss(
    desk: Desk, question: int, *, quietly: Annotated[bool, "Do not tell its sender."] = False
) -> str:
    """Close a question without an answer."""
    asker = questions.dismiss(desk, question, quietly=quietly)
    return f"Question {question} is closed, and {asker.name if asker else 'nobody'} will be told."


@command("seat tell PLAYER: TEXT", short="tell", example='mod seat tell hall Bob "Please post."')
def tell(desk: Desk, player: Player, text: Passage) -> str:
    """Write to a player through the bot. The text may hold BBCode."""
    speaking.tell(desk, player, text)
    return f"Your message is on its way to {player.name}."


@command("game say TEXT", short="say", example='mod game say hall "Keep it civil."')
def say(desk: Desk, text: Passage) -> str:
    """Post in the thread through the bot. The text may hold BBCode."""
    speaking.say(desk, text)
    return "Your post is on its way to the thread."
