"""Makes training pictures and trains the reader's networks. Not installed."""
