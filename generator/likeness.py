"""Which words are used alike, and which posts are about the same things. Both are learned from the corpus alone."""

import numpy as np

from generator.pieces import Pieces
from generator.sampling import Floats

COMMON_KINDS = 200
DIMENSIONS = 24


def word_classes(pieces: Pieces) -> Floats:
    """A unit vector for each kind of piece, from the common pieces on either side: "my" lands near "your"."""
    kinds, frequency = pieces.kinds, np.bincount(pieces.kinds)
    neighbour = np.argsort(-frequency, kind="stable").argsort().clip(max=COMMON_KINDS)[kinds]
    rows = np.zeros((len(frequency), 2 * (COMMON_KINDS + 1)), np.float32)  # the neighbours before, then those after
    row_starts = kinds.astype(np.intp) * rows.shape[1]
    np.add.at(rows.ravel(), row_starts[1:] + neighbour[:-1], np.float32(1))
    np.add.at(rows.ravel(), row_starts[:-1] + neighbour[1:] + COMMON_KINDS + 1, np.float32(1))
    rows /= rows.sum(1, keepdims=True)
    np.sqrt(rows, out=rows)
    rows -= rows.mean(0)
    _, axes = np.linalg.eigh((rows.T * np.sqrt(frequency, dtype=np.float32)) @ rows)
    return _unit(rows @ axes[:, -DIMENSIONS:])


def post_topics(pieces: Pieces) -> Floats:
    """A unit vector for each post: latent semantic analysis, by power iteration over its telling words."""
    post_count, kind_count = int(pieces.posts[-1]) + 1, len(pieces.names)
    pairs = np.sort(pieces.posts.astype(np.int64) * kind_count + pieces.kinds)
    posts, kinds = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], kind_count)  # np.unique is 20 times as slow
    spread = np.bincount(kinds)[kinds]
    telling = (spread >= 3) & (spread <= post_count / 10)
    posts, kinds, weights = posts[telling], kinds[telling], np.log(post_count / spread[telling])
    weights /= np.sqrt(np.bincount(posts, weights**2))[posts]
    topics = np.random.default_rng(0).standard_normal((post_count, DIMENSIONS))
    for _ in range(4):
        by_kind = (np.bincount(kinds, weights * topic[posts], kind_count) for topic in np.linalg.qr(topics).Q.T)
        topics = np.stack([np.bincount(posts, weights * topic[kinds], post_count) for topic in by_kind], 1)
    return _unit(topics - topics.mean(0))


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9), np.float32)
