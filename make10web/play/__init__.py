"""People playing, with no Flask and no SQL."""
