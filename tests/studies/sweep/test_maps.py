import numpy as np

from belote_sim.studies.sweep.maps import stretched_about


def test_the_colours_of_a_grid_are_spent_near_the_best():
    margins = -(np.linspace(0, 6, 100) ** 2)
    colour = stretched_about(0, margins)
    assert colour(0.0) - colour(-1.0) > 0.25  # an even scale would give it a 36th
