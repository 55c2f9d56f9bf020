"""A blueprint for each family of pages."""
