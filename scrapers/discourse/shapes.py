"""The fields of Discourse's answers that the bot reads. A right that is lacking is left out."""

from pydantic import AwareDatetime, BaseModel, Field

from scrapers.forum import Account

_ORDINARY, _BY_STAFF = 1, 2  # the other types of post are notes of an action, and whispers


class User(BaseModel):
    id: int
    username: str
    trust_level: int = 0
    can_send_private_messages: bool = True  # told only to oneself, and not by old releases
    can_send_private_message_to_user: bool = True

    @property
    def account(self) -> Account:
        return Account(str(self.id), self.username)


class Viewer(BaseModel):
    current_user: User


class Profile(BaseModel):
    user: User


class Entry(BaseModel):
    """A post, in a thread or in a conversation."""

    id: int
    topic_id: int
    post_number: int
    post_type: int
    user_id: int | None = None  # None once the account is deleted
    username: str | None = None
    created_at: AwareDatetime
    updated_at: AwareDatetime
    cooked: str = Field(repr=False)
    raw: str = Field(default="", repr=False)
    reply_to_post_number: int | None = None
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str | None = None
    can_edit: bool = False

    @property
    def is_speech(self) -> bool:
        return self.post_type in (_ORDINARY, _BY_STAFF)

    @property
    def is_withdrawn(self) -> bool:
        """Its text is then a notice of the forum's."""
        return bool(self.hidden or self.user_deleted or self.deleted_at or self.user_id is None)


class Posts(BaseModel):
    posts: list[Entry]


class Batch(BaseModel):
    post_stream: Posts


class Stream(Posts):
    stream: list[int]  # the ids of all the topic's posts, in order


class Party(BaseModel):
    id: int


class Details(BaseModel):
    created_by: Party | None = None  # None once the account is deleted
    allowed_users: list[Party] = []
    allowed_groups: list[Party] = []
    can_create_post: bool = False
    can_archive_topic: bool = False


class Topic(BaseModel):
    id: int
    title: str
    archetype: str
    closed: bool
    archived: bool
    slow_mode_seconds: int = 0
    post_stream: Stream
    details: Details


class Row(BaseModel):
    """A conversation in a folder."""

    id: int
    bumped_at: AwareDatetime
    highest_post_number: int
    posts_count: int


class Rows(BaseModel):
    topics: list[Row]
    more_topics_url: str | None = None


class Folder(BaseModel):
    topic_list: Rows


class Receipt(BaseModel):
    """For a new post. One that waits for approval has an action, and no id."""

    id: int | None = None
    topic_id: int | None = None
    action: str = ""


class Revised(BaseModel):
    post: Party


class Upload(BaseModel):
    short_url: str = Field(pattern=r"^upload://[\w.]+$")


class Done(BaseModel):
    success: str
