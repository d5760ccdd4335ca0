"""Each member's messages go into one conversation, which the bot has started with them alone.

A conversation's starter can invite others, who then read it all. So the bot answers in none that
a member has started, and looks at who is in its own before each message.
"""

from scrapers.errors import Refused
from scrapers.forum import Account
from scrapers.rest.subjects import with_subject, without_subject
from scrapers.xenforo.conversations import Conversations
from scrapers.xenforo.shapes import Conversation, OneConversation, OneMessage
from scrapers.xenforo.text import Text
from scrapers.xenforo.writing import Writer

_LATELY = 100  # of the bot's messages to one member, among which a reference is looked for
# A member can leave for good, and the API does not show it. Few do so in the midst of a game.
_STALE_SECONDS = 30 * 24 * 3600


class Sent:
    def __init__(
        self, conversations: Conversations, writer: Writer, text: Text, me: Account
    ) -> None:
        self._conversations, self._writer = conversations, writer
        self._text, self._me = text, me

    async def add(self, to: Account, subject: str, body: str, now: float) -> None:
        what = f"the message to {to.name}"
        if not to.id.isdecimal():
            raise Refused(f"{to.name} has no account to write to.")
        form: dict[str, object] = {"message": self._text.write(with_subject(subject, body), {})}
        for each in await self._started_with(to):
            if _is_fit(each) and now - each.last_message_date.timestamp() < _STALE_SECONDS:
                form["conversation_id"] = each.conversation_id
                path = "api/conversation-messages/"
                await self._writer.publish(path, OneMessage, what, form, private=True)
                return
        title = f"{self._me.name} / {to.name} (mod)"  # it names no game, since it serves them all
        form |= {"recipient_ids[]": to.id, "title": title, "conversation_open": 1, "open_invite": 0}
        await self._writer.publish("api/conversations/", OneConversation, what, form, private=True)

    async def has(self, to: Account, reference: str) -> bool:
        """One that has been shared since still holds what was sent before."""
        for each in await self._started_with(to):
            left = _LATELY
            async for message in self._conversations.backward(each.conversation_id):
                if message.account.id != self._me.id:
                    continue
                if reference in without_subject(self._text.read(message.message))[0]:
                    return True
                if not (left := left - 1):
                    break
        return False

    async def _started_with(self, to: Account) -> list[Conversation]:
        if not to.id.isdecimal():
            return []
        rows = await self._conversations.listed(starter_id=self._me.id, receiver_id=to.id)
        own = [each for each in rows if str(each.user_id) == self._me.id]
        return [each for each in own if to.id in each.people - {self._me.id}]


def _is_fit(conversation: Conversation) -> bool:
    is_private = len(conversation.people) == 2 and conversation.recipient_count <= 2
    is_open = conversation.conversation_open and conversation.can_reply
    return is_private and is_open and not conversation.open_invite
