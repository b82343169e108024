"""What is fixed when a game is created: its settings and its board."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from minipoly_shared.games import Preset
from minipoly_shared.i18n import Text, phrase

Amount = Annotated[int, Field(ge=0, le=1_000_000)]

STARTING_CASH = phrase("Starting cash")
SALARY, SALARY_IS_PAID = phrase("Salary"), phrase("Paid for passing or landing on Go")


class Settings(BaseModel):
    """The settings of every ruleset. Clients build their forms from the titles and descriptions."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    starting_cash: Amount = Field(200, title=STARTING_CASH)
    salary: Amount = Field(200, title=SALARY, description=SALARY_IS_PAID)
    round_limit: int = Field(
        1000, ge=1, le=10_000, title=phrase("Round limit"), description=phrase("Then the richest player wins")
    )


SettingsT_co = TypeVar("SettingsT_co", bound=Settings, covariant=True)


@dataclass(frozen=True, slots=True, eq=False)  # Hashed by identity, which makes it a cheap key for a cache.
class Setup(Generic[SettingsT_co]):
    """Complete settings, and the game's own copy of the board file if its ruleset takes one."""

    settings: SettingsT_co
    board_toml: str | None = None


def make_preset(preset_id: str, title: str, description: Text, **settings: Any) -> Preset:
    return Preset(preset_id, title, description.english, settings, description_i18n=description.i18n)
