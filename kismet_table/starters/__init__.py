"""Ways to start the table with no terminal: an icon, or a systemd service."""
