"""What the chains file says: how each chain is run, and what the group shares."""

from datetime import datetime
from typing import Annotated
from zoneinfo import available_timezones

from cronsim import CronSim, CronSimError
from pydantic import Field, field_validator

from guestlens.settings.analysis import METHODS, AnalysisSettings, Method
from guestlens.settings.base import Settings
from guestlens.settings.ingest import ReadOptions
from guestlens.settings.text import Lessons, TrainSettings

Stars = Annotated[float, Field(ge=1, le=7)]


class ChainPlan(Settings):
    """How one chain's scheduled analysis is run."""

    sources: list[str] = Field([], description="Files, folders, globs or s3:// URLs to take new reviews from.")
    columns: dict[str, str | list[str]] = Field({}, description="The column of each role, as in rating: score.")
    reading: ReadOptions = ReadOptions()
    stars: dict[str, Stars] = Field({}, description="Hotels' star classes. They win over those in the exports.")
    cron: str | None = Field(None, description="When to run, as in 0 6 1 * *. Empty: only when started by hand.")
    timezone: str = Field("UTC", description="Of the cron and the window, as in Europe/London.")
    window: str = Field(
        "12 months",
        pattern=r"^(all|[1-9]\d{0,2} (day|week|month|year)s?)$",
        description="How far back a report looks from the day before its run, as in 90 days or 12 months, or all.",
    )
    catch_up: int = Field(3, ge=1, le=100, description="A late run also reports on this many of the latest missed.")
    methods: list[Method] = Field(list(METHODS), min_length=1, description="The methods to run.")
    settings: AnalysisSettings = AnalysisSettings()
    out: str | None = Field(None, description="Reports go to OUT/CHAIN/DATE. Empty: they stay in the workspace.")

    @field_validator("cron")
    @classmethod
    def _five_fields(cls, cron: str | None) -> str | None:
        try:
            if cron is not None and len(cron.split()) != 5:
                raise CronSimError("It needs five fields")
            if cron is not None:
                CronSim(cron, datetime.now())
        except CronSimError as error:
            raise ValueError(f"{error}. Write minute, hour, day, month and weekday, as in '0 6 1 * *'") from error
        return cron

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError(f"There is no time zone {name!r}. Name one as in Europe/London")
        return name

    def read_options(self) -> ReadOptions:
        columns = {role: [names] if isinstance(names, str) else names for role, names in self.columns.items()}
        pairs = (f"{role}={name}" for role, names in columns.items() for name in names)
        return self.reading.model_copy(update={"column": (*self.reading.column, *pairs)})


class Training(Settings):
    """The training form's defaults. Where they are set, a workspace with no text model starts by training this one."""

    lessons: Lessons = Lessons()
    settings: TrainSettings = TrainSettings()


class Group(Settings):
    chains: dict[str, ChainPlan] = Field({})
    defaults: ChainPlan = ChainPlan()  # of every chain, and of the ad hoc and backfill forms
    training: Training = Training()
    notify: str | None = Field(None, pattern=r"^[a-z0-9-]+/[a-z0-9-]+$")  # a notification block, as TYPE/NAME
    crashed_after_seconds: int = Field(300, ge=90)  # without a heartbeat
