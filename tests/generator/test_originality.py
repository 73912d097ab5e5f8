import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.originality import Originality

REAL = [
    "I don't think the geese on the east path respect my café schedule at all",
    "Soup counts",
    "我每天都在图书馆三楼靠窗的位置睡午觉",
    "😭😭",
    "____ is a terrible lab partner and I told the dean so",
]


@pytest.mark.parametrize(
    ("text", "is_copy"),
    [
        ("SOUP... counts!", True),
        ("Soupcounts", True),
        ("Soup counts twice", False),
        ("😭 😭", True),
        ("Well now honestly folks I dont think the geese on the east are kind or good", True),
        ("Well now honestly folks I don’t think the geese on the roof are kind or good", False),
        ("One two three four five, the EAST-path respect my cafe schedule at six seven", True),
        ("They say ___ is a terrible lab partner and I agree with them all", True),
        ("They say she is a terrible lab partner and I agree with them all", False),
        ("The geese on the lawn", True),
        ("The geese on that lawn", False),
        ("Her schedule at all soup counts here", False),  # no run crosses from one post into the next
        ("他说他从来不在图书馆三楼靠窗吃东西因为太吵了", True),
        ("他说他从来不在图书馆三楼吃东西因为太吵了", False),
    ],
)
def test_the_rule(text, is_copy):
    assert Originality(REAL).are_copies([text]) == [is_copy]


posts = st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=14), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None, database=None)
@given(posts, posts)
def test_the_longest_run_agrees_with_a_plain_search(real, generated):
    def longest(post):
        text = "".join(post)
        parts = (text[start:end] for start in range(len(text)) for end in range(start, len(text) + 1))
        return max(len(part) for part in parts if any(part in "".join(each) for each in real))

    originality = Originality([" ".join(post) for post in real])
    assert originality.longest_runs(generated, 20) == [longest(post) for post in generated]
