"""Reads dice: a detector finds top faces, a classifier reads a crop of each, and a scorer weighs them all."""

from kismet_table.vision.reader.reader import Reader

__all__ = ["Reader"]
