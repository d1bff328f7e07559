"""Reads dice in two stages: one network finds top faces, and another reads each from a close crop."""

from kismet_table.vision.reader.reader import Reader

__all__ = ["Reader"]
