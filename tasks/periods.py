"""Which days a scheduled run reports on."""

from datetime import date, datetime, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

from cronsim import CronSim
from dateutil.relativedelta import relativedelta

from guestlens.settings.chains import ChainPlan


def report_days(plan: ChainPlan, scheduled: datetime, now: datetime) -> list[date]:
    """The run's own day, then the latest days on which the schedule has come due since.

    A server that was down never makes the runs that it missed, so the first late one stands in for them.
    """
    own = scheduled.astimezone(ZoneInfo(plan.timezone))
    missed = takewhile(lambda due: due <= now, CronSim(plan.cron, own)) if plan.cron else []
    later = sorted({due.date() for due in missed} - {own.date()})
    return [own.date(), *later[-plan.catch_up :]]


def window_dates(window: str, day: date) -> tuple[date, date] | None:
    """The first and last date of a window that ends on the day before `day`. None takes all reviews."""
    if window == "all":
        return None
    count, unit = window.split()
    length = relativedelta(**{f"{unit.removesuffix('s')}s": int(count)})  # type: ignore[arg-type]
    return day - length, day - timedelta(days=1)
