"""The settings that follow an account, under the names that `static/js/settings.js` gives them."""

from typing import Literal, TypeAlias

from msgspec import Struct, to_builtins

Choices: TypeAlias = dict[str, str | bool]


class Settings(Struct, rename="camel", omit_defaults=True):
    """Those that have been chosen."""

    theme: Literal["auto", "light", "dark"] | None = None
    deck: Literal["traditional", "clear"] | None = None
    cloth: Literal["green", "blue", "wine", "slate"] | None = None
    back: Literal["rosette", "stars", "fans", "tartan"] | None = None
    four_colours: bool | None = None
    aids: bool | None = None
    clock: bool | None = None
    ask_first: bool | None = None
    keep_rows: bool | None = None
    sound: bool | None = None


class SettingsChange(Settings):
    """A setting that is left out stays as it is."""

    #: Whose they are. A tab may still hold the changes of someone who has since signed out.
    player: str | None = None

    @property
    def choices(self) -> Choices:
        return {name: value for name, value in to_builtins(self).items() if name != "player"}
