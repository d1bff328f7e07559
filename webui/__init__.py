"""The page and its JSON routes. Internal: only the routes are public."""
