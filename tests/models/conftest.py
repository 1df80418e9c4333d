"""A tiny model-written corpus, laid out as the real data folder is."""

import gzip
import json

import pytest

ESSAY = "He don’t like the music. I go  school, it is fun"
M2 = """S He do n't like the music .
A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0
A 4 5|||U:DET||||||REQUIRED|||-NONE-|||0

S I go school , it is fun
A 2 2|||M:PREP|||to|||REQUIRED|||-NONE-|||0
A 3 5|||R:PUNCT|||. It|||REQUIRED|||-NONE-|||0
A 6 7|||UNK|||fun|||REQUIRED|||-NONE-|||0
A 7 7|||M:PUNCT|||.|||REQUIRED|||-NONE-|||0

"""


@pytest.fixture
def data(tmp_path):
    essay = json.dumps({"text": ESSAY}) + "\n"
    files = {"prose/a.txt.gz": "It is here.\nShe likes tea.\n"}
    files |= {f"spelling/{name}.tsv.gz": "freind\tfriend\n" for name in ("toefl-spell", "wikipedia")}
    for name, source, target in (
        ("c4_200m_sample", "We has a dog.", "We have a dog."),
        ("wiked_agreement", "It don 't work .", "It doesn 't work ."),
    ):
        files[f"synthetic/{name}.jsonl.gz"] = json.dumps({"source": source, "targets": [target]})
    pair = {"source": "he left early .", "target": "early , he went away .", "sure": "0-2 1-3 1-4 2-0 3-5"}
    files["align/train.jsonl.gz"] = json.dumps(pair)
    for name, source, target in (
        ("split", "It rained , and we left early .", "It rained . We left early ."),
        ("simplify", "We purchased a house in the town.", "We bought a house in the town."),
        ("shorten", "We left in order to eat.", "We left to eat."),
        ("postedit", "We left from the town .", "We left the town ."),
    ):
        changed = {"source": source, "targets": [target.replace("We", "Ann")], "tag": "a"}
        files[f"{name}/train.jsonl.gz"] = f"{json.dumps(changed | {'targets': [target]})}\n{json.dumps(changed)}"
    for level, part in zip("ABC", ("train", "dev", "test"), strict=True):
        files |= {f"wi/{level}.train.gold.bea19.m2.gz": M2 * 22, f"wi/{level}.train.json.gz": essay * 22}
        files |= {f"fce/fce.{part}.m2.gz": M2, f"fce/fce.{part}.json.gz": essay}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    return tmp_path
