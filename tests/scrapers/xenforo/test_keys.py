import re

import httpx
import pytest
from pydantic import BaseModel

from scrapers.errors import LoginFailed
from scrapers.forum import Image
from scrapers.xenforo import shapes
from scrapers.xenforo.door import SCOPES
from tests.scrapers.openapi import needed
from tests.scrapers.xenforo.fake import EXCEPTIONS, THREAD, URL

# Where each shape is in the maker's file: a schema, or the reply to an operation.
DECLARED_IN = {
    "User": "User",
    "Profile": "User",
    "Paging": "Pagination",
    "Attachment": "Attachment",
    "Entry": "Post",
    "Thread": "Thread",
    "Conversation": "Conversation",
    "Message": "ConversationMessage",
    "Me": "get /me/",
    "Found": "get /users/find-name",
    "UploadKey": "post /attachments/new-key",
    "Upload": "post /attachments/new-key",
    "OneEntry": "post /posts/",
    "Entries": "get /threads/{id}/posts",
    "OneThread": "post /threads/{id}/",
    "OneConversation": "post /conversations/",
    "Conversations": "get /conversations/",
    "OneMessage": "post /conversation-messages/",
    "Messages": "get /conversations/{id}/messages",
    # An exception: the file writes this object flat, as PHP names its parts: key[scopes].
    "Key": "get /index/",
    "Index": "get /index/",
}


def test_every_field_that_is_read_is_in_the_makers_file():
    file = needed("xenforo")
    models = {
        m.__name__: m for m in vars(shapes).values() if BaseModel in getattr(m, "__mro__", ())[1:]
    }
    assert models.keys() == DECLARED_IN.keys()
    for name, place in DECLARED_IN.items():
        method, _, path = place.partition(" ")
        if path:
            reply = file["paths"][path][method]["responses"]["200"]
            schema = reply["content"]["application/json"]["schema"]
        else:
            schema = file["components"]["schemas"][place]
        declared = {part for each in schema["properties"] for part in re.findall(r"\w+", each)}
        read = {field.alias or key for key, field in models[name].model_fields.items()}
        assert read <= declared, name


async def test_the_scopes_are_those_that_the_makers_file_asks_for_what_the_bot_does(site, bot):
    file = needed("xenforo")
    ann = (await bot.look_up(site.user("Ann").name)).account
    await bot.edit(THREAD, await bot.post(THREAD, "A", [Image("map.png", b"a")]), "B")
    await bot.send(ann, "Role", "Cop")
    await bot.examine(THREAD)
    asked = set()
    for request in site.requests:
        path = re.sub(r"\d+", "{id}", request.url.path.removeprefix("/community/api"))
        asked.update(file["paths"][path][request.method.lower()]["security"][0]["XF-OAuth2"])
    assert asked == SCOPES.keys()
    assert site.spec.used == EXCEPTIONS.keys()


def test_a_departure_from_the_makers_file_is_caught(site):
    needed("xenforo")
    request = httpx.Request("POST", f"{URL}api/posts/", data={"thread": 7, "message": "A"})
    assert sorted(site.spec.departures(request, httpx.Response(200, json={"post": []}))) == [
        "POST /posts/: reply post type",
        "POST /posts/: request thread undeclared",
        "POST /posts/: request thread_id missing",
    ]


@pytest.mark.parametrize(
    ("key", "told"),
    [("mistyped", "does not take"), ("super", "Ask for a user key"), ("key-1", "is warden's")],
)
async def test_a_wrong_key_is_named_as_the_cause_and_writes_nothing(site, key, told):
    with pytest.raises(LoginFailed, match=told):
        await site.connect("modbot", key=key).post(THREAD, "Night 1")
    assert len(site.posts) == 1


@pytest.mark.parametrize("scope", SCOPES)
async def test_the_doctor_names_a_missing_scope(site, bot, scope):
    site.user("modbot").scopes.remove(scope)
    [finding] = [each for each in await bot.examine(THREAD) if each.check == "key"]
    assert scope in finding.detail
    assert scope in finding.fix
    assert finding.verdict == ("warning" if scope == "attachment:write" else "problem")


async def test_the_doctor_sees_an_edit_limit_a_ban_on_files_and_an_unconfirmed_account(site, bot):
    await bot.post(THREAD, "The opening post.")
    site.time.seconds += 601
    await bot.post(THREAD, "A count.")
    assert {each.verdict for each in await bot.examine(THREAD)} == {"ok"}
    me = site.user("modbot")
    site.edit_seconds, me.may_attach, me.state = 600, False, "email_confirm"
    assert {f.check: f.verdict for f in await bot.examine(THREAD) if f.verdict != "ok"} == {
        "edit": "warning",
        "attach": "warning",
        "new member": "problem",
    }
