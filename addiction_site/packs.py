"""Many small modules and stylesheets, joined into few files as they are collected.

HTTP/1.1 fetches six files to a round trip, so on a slow link their number costs more than their
size. The sources need none of this: they run as they are, and that is how `make dev` serves them.

In a pack, each module is a function that is called once and returns its exports. The formatter
writes imports and exports so regularly that no parser is needed to find them.
"""

import posixpath
import re
from collections.abc import Mapping
from typing import Final

#: Each pack holds its modules and all that they import, less what an earlier pack has.
#: To import from a pack is to run all of it, so what other pages need stays out of the last.
PACKS: Final = {
    "js/site.pack.js": ["js/launch.js", "js/refill.js", "js/pages/site.js"],
    "js/table.pack.js": ["js/keep-going.js", "js/table/table.js"],
    "js/play.pack.js": ["js/pages/play.js"],
}

_IMPORT: Final = re.compile(r'^import (?:([^;]*) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT: Final = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
#: The start of a path that is relative to the module, and is looked up as it runs.
_LATE_PATH: Final = re.compile(r"""(?<=\bimport)(?:\.meta\.resolve)?\(\s*["`]""")
_SHEET_IMPORT: Final = re.compile(r'^@import "([\w.-]+\.css)";$', re.MULTILINE)


def packed(sources: Mapping[str, str], packs: Mapping[str, list[str]] = PACKS) -> dict[str, str]:
    """The same files by name, and the packs. Every address still gives what it gave."""
    homes: dict[str, str] = {}
    for pack, roots in packs.items():
        for root in roots:
            _gather(root, pack, sources, homes)
    files = {}
    for name, source in sources.items():
        if name.endswith(".css"):
            files[name] = _with_imported_sheets(name, sources)
        elif name in homes:
            files[name] = _stand_in(name, source, homes)
        else:
            files[name] = _importing_from_packs(name, source, homes)
    return files | {pack: _pack(pack, sources, homes) for pack in packs}


def served_as(name: str) -> str:
    """The file that a page should ask for: a packed module's own address only leads on."""
    return next((pack for pack, roots in PACKS.items() if name in roots), name)


def _gather(name: str, pack: str, sources: Mapping[str, str], homes: dict[str, str]) -> None:
    """In the order in which a browser would run them."""
    if name not in homes:
        for imported in _imports_of(name, sources[name]):
            _gather(imported, pack, sources, homes)
        homes[name] = pack


def _pack(pack: str, sources: Mapping[str, str], homes: Mapping[str, str]) -> str:
    members = [name for name in homes if homes[name] == pack]
    needed = {each for name in members for each in _imports_of(name, sources[name])}
    lines = [_import_line(pack, name, homes) for name in sorted(needed - set(members))]
    return "\n".join(lines + [_as_function(name, sources[name], pack) for name in members])


def _as_function(name: str, source: str, pack: str) -> str:
    body = _IMPORT.sub(lambda found: _binding(found[1], _beside(name, found[2])), source)
    body = _EXPORT.sub("", body)
    if unfit := re.search(r"^export .*", body, re.MULTILINE):
        raise ValueError(f"{name} is packed, and can export only what never changes: {unfit[0]}")
    folder = _path_from(pack, posixpath.dirname(name))
    body = _LATE_PATH.sub(lambda found: f"{found[0]}{folder}/", body)
    body = body.replace("import.meta.url", f'import.meta.resolve("{_path_from(pack, name)}")')
    body = re.sub(r"\n+", "\n", body)
    return f"export const {_label(name)} = (() => {{{body}return {_exports(source)};\n}})();"


def _importing_from_packs(name: str, source: str, homes: Mapping[str, str]) -> str:
    def relinked(found: re.Match[str]) -> str:
        imported = _beside(name, found[2])
        if imported not in homes:
            return found[0]
        return _import_line(name, imported, homes) + _binding(found[1], imported)

    return _IMPORT.sub(relinked, source)


def _stand_in(name: str, source: str, homes: Mapping[str, str]) -> str:
    """At a packed module's own address, so that nobody gets a second copy of it."""
    return f"{_import_line(name, name, homes)}\nexport const {_exports(source)} = {_label(name)};\n"


def _with_imported_sheets(name: str, sources: Mapping[str, str]) -> str:
    return _SHEET_IMPORT.sub(
        lambda found: _with_imported_sheets(_beside(name, found[1]), sources), sources[name]
    )


def _import_line(importer: str, name: str, homes: Mapping[str, str]) -> str:
    return f'import {{ {_label(name)} }} from "{_path_from(importer, homes[name])}";'


def _binding(clause: str | None, name: str) -> str:
    """`{ a, b as c }` and `* as all` become constants."""
    if not clause:
        return ""
    return f"const {clause.removeprefix('* as ').replace(' as ', ': ')} = {_label(name)};"


def _exports(source: str) -> str:
    return f"{{ {', '.join(_EXPORT.findall(source))} }}"


def _imports_of(name: str, source: str) -> list[str]:
    return [_beside(name, path) for _, path in _IMPORT.findall(source)]


def _label(name: str) -> str:
    return re.sub(r"\W", "$", name.removeprefix("js").removesuffix(".js"))


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _path_from(importer: str, name: str) -> str:
    return f"./{posixpath.relpath(name, posixpath.dirname(importer))}"
