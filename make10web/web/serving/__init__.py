"""How requests get in and responses get out."""
