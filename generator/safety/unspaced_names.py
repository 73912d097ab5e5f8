"""Names in Chinese, Japanese and Korean, which have no capitals to give them away."""

from collections import Counter
from collections.abc import Sequence

import regex

from generator.safety.folding import fold
from generator.safety.lexicon import lexicon

RUN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]{2,}")
TITLES = (
    "同学",
    "同學",
    "老师",
    "老師",
    "教授",
    "学长",
    "学姐",
    "学弟",
    "学妹",
    "先生",
    "小姐",
    "さん",
    "くん",
    "ちゃん",
    "先輩",
    "씨",
    "선배",
)
# "Named", and the prefixes of a familiar name.
BEFORE_NAME = ("叫", "小", "老")


def unspaced_names(corpus: Sequence[str]) -> tuple[set[str], Counter[str]]:
    """The certain names, and the count of each guess. Most surnames are also common words, so one alone is neither."""
    known = lexicon()
    certain: set[str] = set()
    guesses: Counter[str] = Counter()
    for run in (run for post in corpus if not post.isascii() for run in RUN.findall(fold(post))):
        for start in range(len(run) - 1):
            pair = run[start : start + 2]
            if pair in known.first_names or pair in known.last_names:
                guesses[pair] += 1
            for middle in (start + 1, start + 2):
                if run[start:middle] not in known.last_names:
                    continue
                if run[start - 1 : start] in BEFORE_NAME:
                    guesses[pair if run[start - 1] == "叫" else run[start - 1 : middle]] += 1
                for end in range(middle, min(middle + 2, len(run)) + 1):
                    name, is_listed = run[start:end], run[middle:end] in known.first_names
                    title = next((title for title in TITLES if run.startswith(title, end)), "")
                    if is_listed and (title or len(name) > 2):
                        certain.add(name)
                    elif title and end == middle:
                        certain.add(name if len(name) > 1 else name + title)
                    elif title or is_listed:
                        guesses[name] += 1
    return certain, guesses
