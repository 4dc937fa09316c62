import numpy as np
import pytest

import belote_sim


def test_a_colour_bar_is_linear_and_the_grid_has_its_first_value_at_the_bottom():
    vary = ["threshold=20..60:20", "threshold2=30,70"]
    result = belote_sim.sweep("points", vary=vary, deals=2000, seed=1)
    axes, bar = result.plot("heat_map").axes
    cells, margins = axes.collections[0], result.curve.margin.to_numpy()
    assert cells.norm(margins).tolist() == pytest.approx(
        (margins - margins.min()) / np.ptp(margins)
    )
    assert bar.get_yscale() == "linear" and np.ptp(np.diff(bar.get_yticks())) < 1e-9
    assert cells.get_array().tolist() == margins.reshape(3, 2).T.tolist()
    assert axes.get_ylim() == (-0.5, 1.5)
