"""A thread's pages, as the API gives them."""

from scrapers.errors import Refused
from scrapers.forum import Post
from scrapers.rest.api import Api
from scrapers.web.threads import ThreadPage
from scrapers.xenforo.door import page_or_first
from scrapers.xenforo.shapes import Entries, Entry
from scrapers.xenforo.text import Text, attachment_url


async def entries(api: Api, thread: str, number: int | None) -> Entries:
    """The page with this number, or the first if there is none such."""
    path, what = f"api/threads/{thread}/posts", f"to show thread {thread}"
    page = await page_or_first(api, path, Entries, what, number or 1)
    if page.pagination.current_page == 1:
        if page.pinned_post and page.pinned_post not in page.posts:
            page.posts.insert(0, page.pinned_post)
        if not page.posts:  # all that is left of a thread that was merged into another
            raise Refused(f"Thread {thread} has no posts. It may have been moved or merged.")
    return page


async def for_key(api: Api, text: Text, thread: str, number: int | None) -> ThreadPage:
    page = await entries(api, thread, number)
    # Queued and deleted posts are shown to their authors or to moderators, but not to players.
    posts = [_of_entry(each, text) for each in page.posts if each.message_state == "visible"]
    here = page.pagination.current_page
    return ThreadPage(posts, here, here - 1 or None, page.pagination.last_page)


def _of_entry(entry: Entry, text: Text) -> Post:
    return Post(
        str(entry.post_id),
        entry.account,
        entry.post_date,
        text.read(entry.message),
        entry.last_edit_date if entry.last_edit_date.timestamp() else None,
        tuple(attachment_url(text.url, each.attachment_id) for each in entry.attachments),
    )
