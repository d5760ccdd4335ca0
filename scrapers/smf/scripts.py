"""The two requests that SMF's own scripts make. Their answers are not pages."""

import html
import re
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from scrapers.errors import PageNotUnderstood, Refused, Unreachable
from scrapers.forum import Account, Image
from scrapers.smf import pages
from scrapers.web.exchange import Call
from scrapers.web.forms import Form
from scrapers.web.page import Page, parameter
from scrapers.web.retries import repeatable
from scrapers.web.session import Session

UPLOAD_FIELD = "attachment[]"
_SUGGESTION = re.compile(r'<item id="(\d+)"><!\[CDATA\[(.*?)\]\]></item>')


class _File(BaseModel):
    number: int = Field(0, alias="attachID")
    errors: list[str] = []


class _Upload(BaseModel):
    files: list[_File] | bool = False
    general_errors: list[str] | bool = Field(False, alias="generalErrors")
    text: str = ""


async def upload(session: Session, form: Form, image: Image) -> str:
    """Returns the file's number. Sent with the text, one too large would be dropped in silence.

    The forum gives the file to the next post, or deletes it when a new form is opened.
    """
    form.check_takes_files(UPLOAD_FIELD)
    board = parameter(form.action, "board")
    address = f"index.php?action=uploadAttach;sa=add;{pages.token(form.page)};board={board}"
    files = [(UPLOAD_FIELD, (image.name, image.png, "image/png"))]
    with repeatable(f"Uploading {image.name}"):
        answer = await session.call(Call("POST", address, body={"files": files}))
    if answer.status == 413:
        raise Refused(f"The forum refused {image.name}: it is too large.")
    try:
        result = _Upload.model_validate_json(answer.body)
    except ValidationError:
        raise Unreachable(f"Uploading {image.name} ended in HTTP {answer.status}.") from None
    file = result.files[0] if isinstance(result.files, list) and result.files else _File()
    if file.number and not file.errors:
        return str(file.number)
    general = result.general_errors if isinstance(result.general_errors, list) else []
    reason = " ".join([*file.errors, *general]) or result.text or "It may be too large."
    raise Refused(f"The forum refused {image.name}: {html.unescape(re.sub('<.*?>', '', reason))}")


async def member_named(session: Session, page: Page, name: str) -> Account | None:
    """By the name that posts show. The forum suggests every name that begins alike."""
    pattern = re.sub(r"""[&<>"'\\]""", "*", name)  # the forum keeps these as entities
    query = f"action=suggest;suggest_type=member;search={quote(pattern, safe='')}"
    answer = await session.call(Call("GET", f"index.php?{query};{pages.token(page)};xml"))
    text = answer.body.decode(answer.charset or "utf-8", "replace")
    if "<smf>" not in text or "</smf>" not in text:
        raise PageNotUnderstood(f"The forum's list of names (HTTP {answer.status}) is not SMF's.")
    found = (Account(number, html.unescape(shown)) for number, shown in _SUGGESTION.findall(text))
    return next((one for one in found if one.name.casefold() == name.casefold()), None)
