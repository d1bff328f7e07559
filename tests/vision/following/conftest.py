import pytest

from tests.vision.following.films import ROLL, TABLE
from training.play.film import Film
from training.play.lens import Lens


@pytest.fixture(params=[8, 30])
def film(request):
    """After a first roll of 2-3-5-5-6, at a low and a high frame rate."""
    film = Film(1, TABLE, Lens(rate=request.param))
    film.throw(ROLL, rest=1)
    return film
