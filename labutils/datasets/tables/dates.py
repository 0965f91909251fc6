"""Read dates as years with a fraction."""

import calendar
import re
from datetime import datetime

import numpy as np

from labutils.aliases import Array

FULL_YEAR = ("%Y %m %d", "%Y %m", "%m %Y")
NAMED_MONTH = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%b %Y", "%B %Y", "%d %b %y")
DAY_FIRST, MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
TIME = re.compile(r"[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AaPp][Mm])? ?(?:Z|UTC|[-+]\d\d:?\d\d)?$")


def date_readings(texts: list[str], day_first: bool | None) -> dict[str, Array]:
    """For each form that fits most of the first texts, every text's year, or NaN."""
    forms = [*FULL_YEAR, *NAMED_MONTH]
    forms += {True: DAY_FIRST, False: MONTH_FIRST, None: DAY_FIRST + MONTH_FIRST}[day_first]
    first = texts[:20]
    # From one date to the next, a year changes less often than a day or a month does.
    starts, ends = ({re.split(r"[-/.]", text.partition(" ")[0])[end] for text in first} for end in (0, -1))
    two_digits = re.match(r"\d\d([-/.])\d\d\1\d\d\b", texts[0])
    if day_first is None and two_digits and (two_digits[1] == "-" or len(starts) < len(ends)):
        forms.append("%y %m %d")
    if re.fullmatch(r"[A-Za-z]{3}-\d\d", texts[0]) and len(starts) > len(ends):
        forms.append("%b %y")
    if not any(re.match(r"\w{1,9}[-/., 年]+\d|\d+[- ]\w+[- ]\d", text) for text in first):
        return {}
    return {
        form: years_in_form(texts, form)
        for form in forms
        if np.isfinite(years_in_form(first, form)).mean() > 0.5
    }


def years_in_form(texts: list[str], form: str) -> Array:
    """NaN for each text that is not a date of this form."""
    days = [TIME.split(text) for text in texts]
    starts = {day: _start_and_length(day, form) for day in {parts[0] for parts in days}}
    start, length = np.array([starts[parts[0]] for parts in days]).T
    return start + length * [_part_of_day(*parts[1:5]) if parts[1:] else 0 for parts in days]


def _start_and_length(text: str, form: str) -> tuple[float, float]:
    """Of a day, in years."""
    try:
        day = datetime.strptime(re.sub(r"[-/., 年月日]+", " ", text).strip(), form)
    except ValueError:
        return np.nan, np.nan
    length = 1 / (365 + calendar.isleap(day.year))
    # Spreadsheets take a year of two digits to lie in 1930–2029.
    year = day.year - 100 if "%y" in form and day.year >= 2030 else day.year
    return year + (day.timetuple().tm_yday - 1) * length, length


def _part_of_day(hour: str, minute: str, second: str | None, half: str | None) -> float:
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    return (hours + int(minute) / 60 + float(second or 0) / 3600) / 24
