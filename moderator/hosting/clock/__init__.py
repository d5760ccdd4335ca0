"""When turns end: schedules, deadlines, pauses and extensions."""
