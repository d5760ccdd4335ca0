"""Regenerates the cards on the players' pages: python -m tests.press.manual"""

import re
from pathlib import Path

from moderator import games
from moderator.press.press import Press
from scrapers.markdown import to_markdown

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {"en": DOCS / "mythrill.md", "ru": DOCS / "mythrill.ru.md"}
MARK = "<!-- The rest is generated from the game's data by: python -m tests.press.manual -->"


def fresh(language):
    reference = Press(games.load("mythrill"), language).render_game("reference", "", {})
    # Escapes that only a forum needs would clutter a page that is also read as a file.
    cards = re.sub(r"\\([.)+])", r"\1", to_markdown(reference, {}))
    written = PAGES[language].read_text("utf-8").partition(MARK)[0]
    return f"{written}{MARK}\n\n{cards}\n"


if __name__ == "__main__":
    for language, page in PAGES.items():
        page.write_text(fresh(language), "utf-8")
