"""Ways to start the table with no terminal: an icon, or a systemd service."""

FLAGS_FILE = "icon-flags.json"  # in the data folder: those that the icon gives to `serve`
