import pytest

from emendo.correction.judge import calibrated

fit_offset = pytest.importorskip("emendo.models.recipe.fit_judge", reason="needs the train extra").fit_offset


def test_a_tags_offset_makes_its_confidence_come_true():
    assert calibrated(0.8, fit_offset([0.8] * 5000, [True] * 3000 + [False] * 2000)) == pytest.approx(0.6, abs=0.01)
    assert calibrated(0.8, fit_offset([0.8] * 2, [False] * 2)) > 0.75
