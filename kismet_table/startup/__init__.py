"""Starting the table: from a command, an icon or a service. `wiring.py` puts its parts together."""
