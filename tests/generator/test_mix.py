from collections import Counter

from generator.mix import interleave
from generator.variety import arrange


def test_every_stretch_of_one_cycle_holds_the_mix_exactly():
    slots = interleave({"rnn": 100, "ngram": 200}, 4380)
    assert all(Counter(slots[start : start + 3]) == {"rnn": 1, "ngram": 2} for start in range(4378))


def test_many_small_refills_give_the_same_queue_as_one_large():
    mix = {"rnn": 2, "ngram": 5, "pretrained": 1}
    assert [interleave(mix, 1, start)[0] for start in range(30)] == interleave(mix, 30)


def test_posts_that_are_alike_are_kept_apart():
    alike = ["My roommate hums.", "My roommate bakes."]
    others = [f"Week {number} was long." for number in range(10)]
    arranged = arrange(["ngram"] * 12, {"ngram": [*alike, *others]}, before=[])
    assert sorted(arranged) == sorted([*alike, *others])
    assert abs(arranged.index(alike[0]) - arranged.index(alike[1])) > 6
