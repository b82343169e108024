"""What is fixed when a game is made: its settings and its board."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

Dollars = Annotated[int, Field(ge=0, le=1_000_000)]


class Settings(BaseModel):
    """The settings of every ruleset. Clients build their forms from the titles and descriptions."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    starting_cash: Dollars = Field(200, title="Starting cash")
    salary: Dollars = Field(200, title="Salary", description="Paid for passing or landing on Go")
    round_limit: int = Field(1000, ge=1, le=10_000, title="Round limit", description="Then the richest player wins")


SettingsT_co = TypeVar("SettingsT_co", bound=Settings, covariant=True)


@dataclass(frozen=True, slots=True, eq=False)  # Hashed by identity, which makes it a cheap key for a cache.
class Setup(Generic[SettingsT_co]):
    """Complete settings, and the game's own copy of the board file if its ruleset takes one."""

    settings: SettingsT_co
    board_toml: str | None = None
