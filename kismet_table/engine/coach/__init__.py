"""What the solver's numbers mean for a player: advice, reasons, chances and the review."""
