"""What every page with a board shares, whatever the occasion."""
