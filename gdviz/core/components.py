"""How gdviz finds its parts: scenes, panels, views, losses, optimisers, formats and export targets.

A part is declared by making a `Component` at the top level of a module. A `Registry` collects those of one type from
gdviz's own modules and from the modules that other packages name in the entry-point group `gdviz.plugins`.

Reading a config imports these modules, so they must load quickly. They import matplotlib and other slow libraries only
inside the functions that need them.
"""

import logging
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from gdviz.core.key import Key

PACKAGE = Path(__file__).parents[1]
PLUGIN_GROUP = "gdviz.plugins"

_log = logging.getLogger("gdviz")


@dataclass(frozen=True, kw_only=True, eq=False)
class Component:
    name: str
    """What a config calls it."""
    description: str
    keys: tuple[Key[Any], ...] = ()
    """The keys that it reads. A scene that can use the component accepts them."""
    rank: int = 100
    """Its place in lists. Equal ranks go by name."""


C = TypeVar("C", bound=Component)


class Registry(Mapping[str, C]):
    """The components of one type, by name. `homes` are glob patterns of the modules that hold the built-in ones.

    Looking one up imports modules only until it is found. Listing them imports all.
    """

    def __init__(self, kind: type[C], heading: str, *homes: str) -> None:
        self.heading = heading
        self._kind, self._homes = kind, homes
        self._found: dict[str, C] = {}
        self._by_module: dict[ModuleType, list[C]] = {}

    def __getitem__(self, name: str) -> C:
        if name not in self._found and not any(each.name == name for each in self.search(name)):
            raise KeyError(name)
        return self._found[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def search(self, hint: str = "") -> Iterator[C]:
        """All of them, some more than once, for a caller that may stop early.

        Those at hand come first, and then those in modules that are named like the hint.
        """
        yield from list(self._found.values())
        for name in sorted(self._built_in_modules, key=lambda name: -name.split(".").count(hint)):
            yield from self._declared_in(import_module(name))
        for module in plugins():
            yield from self._declared_in(module)

    def keys_declared(self) -> list[Key[Any]]:
        """The keys of all its components, in their order.

        Every config asks for these, and most components have none. So a built-in module is imported only if its text
        mentions `keys=`, or if there are plugins, which must not take a built-in name.
        """
        names = [name for name, file in self._built_in_modules.items() if plugins() or b"keys=" in file.read_bytes()]
        found = {each for module in (*map(import_module, names), *plugins()) for each in self._declared_in(module)}
        return [key for each in sorted(found, key=lambda each: (each.rank, each.name)) for key in each.keys]

    def _declared_in(self, module: ModuleType) -> list[C]:
        if module not in self._by_module:
            declared = [value for value in vars(module).values() if isinstance(value, self._kind)]
            for each in declared:
                if self._found.setdefault(each.name, each) is not each:
                    _log.warning("The plugin %s cannot add %r, because that name is taken.", module.__name__, each.name)
            self._by_module[module] = [self._found[each.name] for each in declared]
        return self._by_module[module]

    @cached_property
    def _names(self) -> list[str]:
        return [name for _, name in sorted({(each.rank, each.name) for each in self.search()})]

    @cached_property
    def _built_in_modules(self) -> dict[str, Path]:
        """By name, the file of each."""
        modules = {}
        for path in (path for home in self._homes for path in sorted(PACKAGE.glob(home))):
            file = path if path.suffix == ".py" else path / "__init__.py"
            if file.is_file():
                name = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
                modules[name.removesuffix(".__init__")] = file
        return modules


def deferred(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported when it is first called. It keeps a component's own module quick to load."""
    return lambda *arguments: getattr(import_module(module), function)(*arguments)


@cache
def plugins() -> tuple[ModuleType, ...]:
    """The installed plugins. One that fails to load is named and left out, so that the rest still works."""
    from importlib.metadata import entry_points

    modules = []
    for entry in sorted(entry_points(group=PLUGIN_GROUP), key=lambda entry: entry.name):
        try:
            module = import_module(entry.module)
            for phrases in (file for path in _paths_of(module) for file in path.glob("phrases/**/*.toml")):
                tomllib.loads(phrases.read_text(encoding="utf-8"))
            modules.append(module)
        except (Exception, SystemExit) as error:
            _log.warning("The plugin %r is left out, because it failed to load: %r", entry.name, error)
    return tuple(modules)


def plugin_paths() -> list[Path]:
    """Where each plugin's code and phrases are: its package's folder, or its file if it is a single module."""
    return list(dict.fromkeys(path for module in plugins() for path in _paths_of(module)))


def _paths_of(module: ModuleType) -> list[Path]:
    package = import_module(module.__name__.partition(".")[0])
    return [Path(path) for path in getattr(package, "__path__", [str(package.__file__)])]
