"""The parts of the API's answers that the bot uses."""

from datetime import datetime

from pydantic import BaseModel, Field

from scrapers.forum import Account


class User(BaseModel):
    user_id: int
    username: str

    @property
    def account(self) -> Account:
        return Account(str(self.user_id or f"guest:{self.username}"), self.username)


class Profile(User):
    can_converse: bool = True  # whether the key's account may start a conversation with this one
    user_state: str = "valid"


class Me(BaseModel):
    me: Profile


class Found(BaseModel):
    exact: Profile | None


class Key(BaseModel):
    allow_all_scopes: bool
    scopes: list[str] | dict[str, bool] | None = None


class Index(BaseModel):
    key: Key


class Paging(BaseModel):
    current_page: int
    last_page: int
    total: int


class Attachment(BaseModel):
    attachment_id: int
    filename: str


class UploadKey(BaseModel):
    key: str


class Upload(BaseModel):
    key: str = ""
    attachment: Attachment


class Entry(User):
    post_id: int
    thread_id: int
    post_date: datetime
    last_edit_date: datetime  # 0 if never, and after an edit in the first few minutes
    message: str
    message_state: str
    can_edit: bool = False
    attachments: list[Attachment] = Field([], alias="Attachments")


class OneEntry(BaseModel):
    post: Entry


class Entries(BaseModel):
    posts: list[Entry]
    pinned_post: Entry | None = None  # the first, in a thread of a kind that shows it apart
    pagination: Paging


class Thread(BaseModel):
    discussion_open: bool
    can_reply: bool


class OneThread(BaseModel):
    thread: Thread


class Conversation(BaseModel):
    conversation_id: int
    title: str
    user_id: int  # of its starter
    recipients: dict[int, str] | tuple[()]  # PHP writes an empty map as a list
    recipient_count: int
    open_invite: bool
    conversation_open: bool
    can_reply: bool
    last_message_id: int
    last_message_date: datetime

    @property
    def people(self) -> set[str]:
        return {str(each) for each in (self.user_id, *self.recipients)}

    @property
    def is_fit(self) -> bool:
        """For a secret."""
        is_private = len(self.people) == 2 and self.recipient_count <= 2
        return is_private and self.conversation_open and self.can_reply and not self.open_invite


class OneConversation(BaseModel):
    conversation: Conversation


class Conversations(BaseModel):
    conversations: list[Conversation]
    pagination: Paging


class Message(User):
    message_id: int
    message_date: datetime
    message: str


class OneMessage(BaseModel):
    message: Message


class Messages(BaseModel):
    messages: list[Message]
    pagination: Paging
