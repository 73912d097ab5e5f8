import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.grouping import group, spans


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 5) | st.integers(0, 2**63 - 1) | st.sampled_from([2**62, 2**62 + 1])))
def test_groups_are_those_of_a_stable_sort_however_wide_the_keys(values):
    keys = np.array(values, np.int64)
    order, is_new = group(keys)
    assert order.tolist() == sorted(range(len(values)), key=values.__getitem__)
    assert keys[order[is_new]].tolist() == sorted(set(values))


def test_spans_list_their_places_and_skip_empty_ones():
    owners, places = spans(np.array([5, 9, 0]), np.array([7, 9, 3]))
    assert (owners.tolist(), places.tolist()) == ([0, 0, 2, 2, 2], [5, 6, 0, 1, 2])
