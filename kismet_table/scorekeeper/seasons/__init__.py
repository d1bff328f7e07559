"""The family's figures. Pure: each is worked out from the summaries of games that count, oldest first."""
