import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from safetensors.torch import load_file  # noqa: E402

from emendo.models.recipe import average  # noqa: E402
from emendo.models.recipe.adapters import save_adapter  # noqa: E402


def test_the_mean_is_weighted_and_only_of_like_adapters(tmp_path):
    a, b, other, out = (tmp_path / name for name in ("a", "b", "other", "out"))
    for path, value, labels in ((a, 0.0, "x"), (b, 4.0, "x"), (other, 4.0, "y")):
        save_adapter(path, {"up": torch.tensor([value])}, {"vocabulary": labels})
    average.main([str(a), str(b), str(out), "--share", "0.75"])
    assert load_file(out)["up"].tolist() == [3.0]
    with pytest.raises(SystemExit):
        average.main([str(a), str(other), str(out)])
