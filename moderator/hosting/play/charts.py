"""A post of the game's own, with the map that goes in it."""

from typing import Any

from markupsafe import Markup

from moderator.hosting.desk import Desk
from moderator.hosting.outgoing import Chart
from moderator.press import maps
from scrapers.forum import Image


def with_map(
    desk: Desk, template: str, state: Any, name: str, /, **context: Any
) -> tuple[str, Chart | None]:
    """In a game with scenes, the map is that of the one in focus."""
    ruleset, language = desk.ruleset, desk.options.language
    if desk.round:
        picture = ruleset.scene_picture(state, desk.round.scene, desk.roster, language)
    else:
        picture = ruleset.picture(state, desk.roster, language)
    view = ruleset.view(state, None)
    body = desk.render_game(template, view=view, map=name if picture else None, **context)
    if picture is None:
        return body, None
    text = str(Markup("<code>{}</code>").format(maps.as_text(picture)))
    if desk.options.maps == "text":
        return body.replace(f'<img src="{name}">', text), None
    return body, Chart(Image(name, maps.render(picture)), text)


def joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
