import pytest
import torch
from torch.nn.functional import cross_entropy

from trainer.holdout import hold_out
from trainer.models import from_file
from trainer.presets import PRESETS
from trainer.recipe import USUAL_RATES, Recipe
from trainer.rnn import Rnn
from trainer.sizing import choose_recipe
from trainer.vocabulary import UNKNOWN, Vocabulary, WordVocabulary


def learns(run, texts):
    """Also that the file scores on the CPU as the run did on its device."""
    loss, standing = run.record.validation_nats_per_char, run.record.standing
    assert from_file(run.model_file(texts)).nats_per_char(hold_out(texts)[1]) == pytest.approx(loss, abs=2e-3)
    return loss < standing.first_loss - 0.01 and not standing.rollbacks


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_learns(train, posts, preset):
    assert learns(train(posts[:60], preset=preset, steps=6, checks=1, batch_size=2), posts[:60])


@pytest.mark.parametrize(
    "options",
    [{"optimiser": name} for name in USUAL_RATES]
    + [{"init": "he", "cell": "rnn"}, {"init": "orthogonal", "cell": "gru"}, {"init": "xavier", "weight_drop": 0.3}],
    ids=str,
)
def test_each_option_learns(train, posts, options):
    assert learns(train(posts[:60], steps=15, checks=1, **options), posts[:60])


def test_the_blend_predicts_better_than_its_network(train, posts):
    run = train(posts[:500], steps=100, blend=True)
    blend = from_file(run.model_file(posts[:500]))
    assert blend.nats_per_char(posts[500:600]) < blend.network.nats_per_char(posts[500:600]) - 0.1 < 2.4


def test_a_speaker_is_learned(train, posts):
    texts = [text.upper() if index % 2 else text.lower() for index, text in enumerate(posts[:200])]
    speakers = {text: "Loud" if text.isupper() else "Quiet" for text in texts}
    model = from_file(train(texts, speakers=speakers, steps=100).model_file(texts))
    new = [text.upper() for text in posts[200:220]]
    own, nobody, other = (model.nats_per_char(new, dict.fromkeys(new, name)) for name in ("Loud", "", "Quiet"))
    assert own < nobody < other


@pytest.mark.parametrize("shape", [{"layers": 2}, {"cell": "gru", "norm": "batch"}, {"bidirectional": True}], ids=str)
def test_the_loss_counts_every_character_and_each_end_whatever_the_batching(posts, shape):
    texts = [*posts[:20], " ".join(posts[:9]), "Ω"]
    model = Rnn(Vocabulary.of(posts), Recipe(width=16, window=5, **shape)).eval()
    nats = 0
    for text in texts:
        ids = torch.from_numpy(model.vocabulary.encode_posts([text])).long()
        logits, _ = model(ids[None, :-1], model.start(1), model.voice_ids([None])[None])
        nats += cross_entropy(logits[0], ids[1:], reduction="sum").item()
    assert model.nats_per_char(texts) == pytest.approx(nats / sum(len(text) + 1 for text in texts), rel=1e-5)


@pytest.mark.parametrize("training", [True, False])
def test_the_bidirectional_network_cannot_see_the_answer(posts, training):
    recipe = choose_recipe({"preset": "word-bilstm", "dropout": 0, "layers": 2}, posts, None, on_gpu=False)
    model = Rnn(WordVocabulary.of(posts[:50]), recipe).train(training)
    ids = torch.arange(2, 22).repeat(2, 1)
    ids[1, 10:] += 50  # position 9 predicts the first of these
    logits, _ = model(ids, model.start(2), model.voice_ids([None, None])[:, None])
    assert torch.allclose(logits[0, :10], logits[1, :10], atol=1e-5)
    assert not torch.allclose(logits[0, 10], logits[1, 10], atol=1e-2)


def test_words_come_back_with_their_spacing_and_rare_ones_are_trimmed_at_a_cost():
    text = "Well, \"don't\" (really)... it's $4.50!\nOk? 你好 :)"
    vocabulary = WordVocabulary.of([text, text + " zebra"], min_count=2)
    assert vocabulary.decode(vocabulary.encode(text)) == text
    assert vocabulary.decode(vocabulary.encode("Well").repeat(2)) == "Well Well"
    assert vocabulary.encode("Well zebra").tolist()[1:] == [UNKNOWN]
    assert vocabulary.per_character(0, [text]) == 0 < vocabulary.per_character(0, ["Well zebra"])


def test_the_basic_alphabet_lowers_and_drops():
    vocabulary = Vocabulary.of(["Café’s OPEN 😀", "😀"], "basic")
    assert vocabulary.decode(vocabulary.encode_posts(["Café’s OPEN 😀", "😀"])) == "\0cafs open\0\0"
    assert vocabulary.per_character(11, ["Café’s OPEN 😀", "😀"]) == 1


def test_a_repost_is_held_out_with_its_original_and_stays_so_as_the_corpus_grows(posts):
    training, validation = hold_out([*posts, *(f'"{post.upper()}"' for post in posts)])
    assert 100 < len(validation) < 220
    assert all((f'"{post.upper()}"' in validation) == (post in validation) for post in posts)
    assert set(hold_out(posts[:500])[1]).isdisjoint(training)


def test_a_smaller_training_set_keeps_the_same_validation_posts(posts):
    training, validation = hold_out(posts, 100)
    assert (len(training), validation) == (100, hold_out(posts)[1])


def test_size_and_time_grow_with_the_corpus_up_to_a_limit():
    recipes = [choose_recipe({}, ["x" * 999] * count, None, on_gpu=False) for count in (100, 1000, 10**5, 10**6)]
    assert recipes[0].steps < recipes[1].steps <= recipes[2].steps == recipes[3].steps
    assert recipes[0].width < choose_recipe({}, ["x" * 999] * 1000, 300, on_gpu=False).width
    assert recipes[0].dropout > recipes[3].dropout
