"""Choosing the device. The GPU here is a stand-in: real CUDA is tested only where there is one."""

import ctranslate2
import pytest

from emendo import Checker, EmendoError, apply_suggestions
from emendo.model import networks

HAS_GPU = ctranslate2.get_cuda_device_count() > 0


@pytest.fixture
def broken_gpu(models, monkeypatch):
    """A GPU that takes the model, and fails at the first inference as one without cuBLAS does."""

    class Tagger(networks.Tagger):
        def __init__(self, folder, device, threads):
            super().__init__(folder, "cpu", threads)
            self.broken = device == "cuda"

        def read(self, sentences):
            if self.broken:
                raise RuntimeError("Library libcublas.so.12 is not found or cannot be loaded")
            return super().read(sentences)

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(networks, "Tagger", Tagger)


def test_auto_says_why_and_uses_the_cpu(broken_gpu):
    said = []
    checker = Checker(light=True, notify=said.append)
    assert checker.device == "cpu"
    assert "libcublas" in said[0]
    assert "`cuda` extra" in checker.device_reason
    assert checker.check("It was beautifull.")[0].replacements[0] == "beautiful"


def test_cuda_does_not_fall_back(broken_gpu):
    with pytest.raises(EmendoError, match=r"cannot use CUDA: .*libcublas"):
        Checker(light=True, device="cuda")


@pytest.mark.skipif(HAS_GPU, reason="there is a GPU")
def test_cuda_without_a_gpu(models):
    with pytest.raises(EmendoError, match="no CUDA device"):
        Checker(light=True, device="cuda")


@pytest.mark.skipif(not HAS_GPU, reason="there is no GPU")
def test_a_real_gpu_corrects(models):
    text = "He go to school every days."
    assert apply_suggestions(text, Checker(device="cuda").check(text)) == "He goes to school every day."
