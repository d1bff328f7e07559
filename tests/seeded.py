"""The demo with the same dice on every run, since about one throw in a hundred is asked about.

As a program, this is `kismet-table` with that demo.
"""

import random

from kismet_table.cli import main
from kismet_table.vision.cameras.demo import Demo, DemoCamera


def open_demo(_source):
    return DemoCamera(random.Random(1))


if __name__ == "__main__":
    Demo.open = open_demo
    main()
