import pytest

from trainer import model_file
from trainer.errors import TrainerError
from trainer.model_file import model_path, write_model
from trainer.models import load_model
from trainer.ngram import Ngram

CORPUS = ["Soup is a hobby 🍲", "Café chairs are mine."]


@pytest.fixture
def path(tmp_path):
    path = model_path(tmp_path, "ngram")
    write_model(path, Ngram.fit(CORPUS, 3).to_file(), CORPUS)
    return path


def test_a_model_comes_back_whole_and_only_its_owner_can_read_it(path):
    loaded = load_model(path.parent, "ngram", [*CORPUS, "A later import."])
    assert loaded.nats_per_char(["Soup chairs"]) == Ngram.fit(CORPUS, 3).nats_per_char(["Soup chairs"])
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(b'order\\": 3', b'order\\": 4'),
    ],
    ids=["empty", "cut off", "one bit of the data", "a setting"],
)
def test_a_damaged_model_says_to_train_again(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(TrainerError, match=r"damaged\. Run `bot train ngram`"):
        load_model(path.parent, "ngram", CORPUS)


def test_a_model_from_a_newer_release_says_to_upgrade(path, monkeypatch):
    monkeypatch.setattr(model_file, "FORMAT", 0)
    with pytest.raises(TrainerError, match="newer release"):
        load_model(path.parent, "ngram", CORPUS)


def test_a_model_that_learned_posts_which_the_copy_filter_would_not_know_is_refused(path):
    with pytest.raises(TrainerError, match="no longer holds"):
        load_model(path.parent, "ngram", CORPUS[1:])
