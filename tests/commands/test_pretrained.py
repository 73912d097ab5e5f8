import shutil

import pytest


@pytest.fixture
def base(tmp_path, demo_posts):
    """A tiny, untrained model of the default's architecture, in a folder."""
    from tokenizers import ByteLevelBPETokenizer
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast, set_seed

    set_seed(0)
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(demo_posts, vocab_size=2000, special_tokens=["<|end|>"], show_progress=False)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=pieces, eos_token="<|end|>")
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(tmp_path / "base")
    tokenizer.save_pretrained(tmp_path / "base")
    return tmp_path / "base"


def test_a_tuned_model_needs_nothing_but_its_file_and_takes_its_share_of_the_queue(bot, base, demo_posts, copies):
    options = "--base", base, "--learning-rate", 0.005, "--seed", 0  # the usual rate is for a model that knows English
    loss = bot.json("train", "pretrained", *options)["pretrained"]["validation_nats_per_char"]
    assert loss < 1.9  # it starts at about 2.2
    shutil.rmtree(base)
    bot.run("refill", "--count", 8, "--seed", 0, BOT_MIX="pretrained:1,ngram:1", HF_HUB_OFFLINE="1")
    posts = bot.json("queue", "list", "--state", "queued")
    assert [post["model"] for post in posts] == ["ngram", "pretrained"] * 4
    assert copies([post["text"] for post in posts], demo_posts) == []


def test_a_folder_that_holds_no_model_gets_a_message(bot, tmp_path):
    assert "--base" in bot.run("train", "pretrained", "--base", tmp_path, exit_code=1, HF_HUB_OFFLINE="1")
