"""Where templates and wordings are found: a host's overrides first, and then the shipped ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from jinja2 import BaseLoader, Environment, TemplateNotFound, TemplateSyntaxError

import templates
from moderator.press import wordings
from moderator.press.grammar import blanks
from moderator.press.wordings import BadFile, Entry

_SHIPPED = Path(templates.__file__).parent
_LAYOUTS = _SHIPPED / "layouts"  # templates that hold no words, and so serve every language


def languages() -> list[str]:
    return sorted(folder.name for folder in _SHIPPED.iterdir() if any(folder.glob("*.j2")))


@dataclass(frozen=True)
class Shelf(BaseLoader):
    language: str
    folders: tuple[str, ...]  # of wordings; a later one's replace an earlier one's
    overrides: Path | None
    set_aside: frozenset[Path] = frozenset()

    def without(self, path: Path) -> "Shelf":
        return replace(self, set_aside=self.set_aside | {path})

    def hosts_files(self) -> list[Path]:
        """Editors' backups and hidden files are nobody's overrides."""
        if not (self.overrides and self.overrides.is_dir()):
            return []
        return sorted(
            path
            for path in (self.overrides / self.language).rglob("*")
            if path.is_file()
            and path not in self.set_aside
            and not (path.name.startswith((".", "#")) or path.name.endswith("~"))
        )

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        shipped = _shipped(self.language)
        own = {self._name(path): path for path in self.hosts_files()}
        path = own.get(template) or shipped.get(template)
        if path is None:
            raise TemplateNotFound(template)
        read = wordings.text_of if template in own else _shipped_text
        return read(path), str(path), lambda: True

    def entries(self) -> Mapping[str, Entry]:
        merged: dict[str, Entry] = {}
        for folder in self.folders:
            merged.update(_shipped_entries(self.language, folder))
        for path in self.hosts_files():
            if path.suffix == ".toml" and self._name(path).partition("/")[0] in self.folders:
                merged.update(wordings.read(path))
        return merged

    def faults(self, environment: Environment) -> Iterator[BadFile]:
        if self.overrides and self.overrides.is_dir():
            for path in sorted(self.overrides.iterdir()):
                if path.name not in languages() and not path.name.startswith("."):
                    folders = " or ".join(f"{name}/" for name in languages())
                    yield BadFile(path, 1, f"is never read; overrides belong in {folders}")
        for path in self.hosts_files():
            try:
                yield from self._faults_of(path, environment)
            except BadFile as fault:
                yield fault
            except TemplateSyntaxError as error:
                yield BadFile(path, error.lineno, error.message or "bad syntax")
            except (RecursionError, SyntaxError, ValueError):
                yield BadFile(path, 1, "is nested too deeply, or holds too long a number")

    def _faults_of(self, path: Path, environment: Environment) -> Iterator[BadFile]:
        name, shipped = self._name(path), _shipped(self.language)
        if name not in shipped:
            yield BadFile(path, 1, f"replaces no shipped template{_hint(name, shipped)}")
        elif path.suffix == ".toml":
            known = _shipped_entries(self.language, name.partition("/")[0])
            fillable = blanks(" ".join(text for e in known.values() for text in e.wordings))
            for key, entry in wordings.read(path).items():
                if key not in known:
                    yield entry.fault(f"replaces no shipped wording{_hint(key, known)}")
                for blank in sorted(blanks(" ".join(entry.wordings)) - fillable):
                    yield entry.fault(f"nothing fills {{{blank}}}{_hint(blank, fillable)}")
        else:
            environment.compile(wordings.text_of(path), name, str(path))

    def _name(self, path: Path) -> str:
        assert self.overrides
        return path.relative_to(self.overrides / self.language).as_posix()


_shipped_text = cache(wordings.text_of)


@cache
def _shipped(language: str) -> dict[str, Path]:
    return {
        path.relative_to(root).as_posix(): path
        for root in (_LAYOUTS, _SHIPPED / language)
        for path in sorted([*root.rglob("*.j2"), *root.glob("*/*.toml")])
    }


@cache
def _shipped_entries(language: str, folder: str) -> dict[str, Entry]:
    return {
        key: entry
        for path in sorted((_SHIPPED / language / folder).glob("*.toml"))
        for key, entry in wordings.read(path).items()
    }


def _hint(name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name, list(known), n=1)
    return f"; did you mean {nearest[0]}?" if nearest else ""
