"""A small, fast renderer of dice on a table. It draws the demo camera and the reader's training pictures.

Lengths are in die edges. The table is the plane z = 0, with x to the right and y toward the viewer.
Colors are linear BGR until `develop` turns them into a frame.
"""
