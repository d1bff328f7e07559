"""One table under one camera, drawn again and again as the dice move."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.canvas import Canvas, develop
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.hand import Hand, paint_hand
from kismet_table.vision.render.view import Light, View


@dataclass(frozen=True)
class Tabletop:
    view: View
    surface: Array
    light: Light = field(default_factory=Light)

    def draw(self, cubes: Sequence[Cube], hand: Hand | None = None) -> Frame:
        canvas = Canvas(self.view, self.light, self.surface, cubes)
        canvas.paint_dice()
        if hand:
            paint_hand(canvas, hand)
        return develop(canvas.pixels)
