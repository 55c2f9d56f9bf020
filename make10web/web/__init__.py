"""The site: one blueprint for each family of pages."""
