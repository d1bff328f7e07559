"""A family's spreadsheet of results, read as they saved it."""
