"""Calculator: The Game: reach a goal in a few presses of strange buttons."""
