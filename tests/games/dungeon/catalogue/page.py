"""Writes docs/dungeon-catalogue.md from the data: `python -m tests.games.dungeon.catalogue.page`.

The part above the first section is kept as it is.
"""

from html import unescape
from pathlib import Path

from babel import Locale

from moderator.games.dungeon.vocabulary import STATS
from moderator.press.grammar import described
from tests.games.dungeon.catalogue.sections import SECTIONS, SUPPLIES, rules, section

PAGE = Path(__file__).parents[4] / "docs" / "dungeon-catalogue.md"


def by_tier(spans, ware):
    """Such as "3/5/8", or one figure if the tier makes no difference."""
    tiers = range(ware.tiers[0], ware.tiers[1] + 1)
    figures = [str(a) if a == b else f"{a}–{b}" for a, b in map(spans.at, tiers)]
    return "/".join(figures if len(set(figures)) > 1 else figures[:1]).replace("-", "−")


def description(entry, ware):
    text = entry.text
    for name, spans in ware.numbers.items():
        text = text.replace(f"{{{name}}}", by_tier(spans, ware))
    return unescape(described(text, rules().tables[entry.key].fields, Locale("en")))


def facts(ware):
    if slot := getattr(ware, "slot", ""):
        yield f"{slot} slot" + ("" if ware.pattern == "plain" else f" ({ware.pattern})")
    for name, spans in ware.numbers.items():
        shown = name in STATS if slot else ware.key in SUPPLIES
        if shown and f"{{{name}}}" not in ware.text:
            yield f"{name} {by_tier(spans, ware)}"
    if ware.charges:
        yield f"charges {by_tier(ware.charges, ware)}"
    if (needed := by_tier(ware.needs_int, ware)) != "0":
        yield f"needs INT {needed}"
    if ware.consumed:
        yield "used up"
    if ware.stack > 1:
        yield f"stacks to {ware.stack}"
    if ware.slots > 1 and not slot:
        yield f"takes {ware.slots} slots"
    if ware.is_a("starting"):
        yield "a starting spell"


def row(ware):
    powers = [rules().rulebook.powers[key] for key in ware.powers]
    text = [description(ware, ware), *(f"**{p.name}:** {description(p, ware)}" for p in powers)]
    least, most = ware.tiers
    price = by_tier(ware.price, ware)
    tiers = str(least) if least == most else f"{least}–{most}"
    sale = ("—", "—") if price == "0" else (tiers, f"${price}")
    return f"| {' | '.join([ware.name, *sale, ' '.join(text), '; '.join(facts(ware))])} |"


def page():
    book = rules().rulebook
    sections = {heading: section(heading) for heading in SECTIONS}
    sections["Supplies"] = [book.wares[key] for key in SUPPLIES]
    parts = [PAGE.read_text("utf-8").partition(f"\n## {next(iter(sections))}\n")[0]]
    for heading, wares in sections.items():
        head = [f"## {heading}", "", "| Name | Tiers | Price | What it does | Facts |"]
        parts.append("\n".join([*head, "|---|---|---|---|---|", *map(row, wares), ""]))
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
