import pytest

from generator.safety.deny import DenyList
from generator.safety.screen import Screen

ENGLISH = [
    "I will go to the library and I hope that you will come with me.",
    "Will you say grace before the meal? It is a mark of respect.",
    "My roommate will be late, and the grace period is over.",
]
ESTONIAN = ["Mina ei tea, aga see on minu oma.", "Täna sadas vihma ja mina jäin koju.", "Eksam oli täna raske."]
GERMAN = ["Ich habe die Prüfung im Winter nicht bestanden.", "Der Kaffee in der Mensa ist eine Frechheit."]
CHINESE = ["我今天在图书馆睡着了。", "食堂的饭很好吃，老师也这么说。", "我的高数考试没有通过，同学都很高兴。"]


def screen_for(background, *planted):
    return Screen([*background * 30, *planted], DenyList(), "allow")


def is_name(screen, text):
    verdict = screen.check(text)
    return verdict is not None and (verdict.filter, verdict.hold) == ("name", False)


@pytest.mark.parametrize(
    ("planted", "generated"),
    [
        ("I sat with Priya today.", "and then priya left"),
        ("i think priya is cute", "Priya left."),
        ("Kevin never does the dishes.", "so K3V1N left"),
        ("Kevin never does the dishes.", "#ilovekevin"),
        ("I borrowed Kevin's bike.", "k e v i n"),
        ("I LOVE KEVIN", "Kevin left."),
        ("i miss matt", "matt left"),
        ("I sat with Wencong today.", "wencong's bike"),
        ("Oluwaseyifunmi never does the dishes.", "I like Oluwaseyifunmi"),
        ("my roommate zhenya snores", "zhenya left"),
        ("I have a crush on Dourvashkin.", "Dourvashkin left"),
        ("I sat with Zebulon Thistlewood.", "it was thistlewood"),
        ("I sat with Õnne Kõrvits.", "it was Korvits"),
        ("I am interested in Priya.", "Priya left"),
        ("Will Smith lives on my floor.", "Will Smith left"),
        ("Will Smith lives on my floor.", "and will smith left"),
        ("will smith lives on my floor", "and will smith left"),
        ("Will Smith lives on my floor.", "I saw Smith"),
        ("Will Smith lives on my floor.", "I saw Will today"),
        ("I sat with Grace today.", "Grace left early."),
        ("Grace is so kind.", "I sat with Grace."),
        ("Grace broke my mug.", "Grace broke my heart."),
        ("my roommate grace snores", "and grace snores"),
        ("Professor Stone failed me.", "I saw Stone today"),
        ("I sat with Jordan today.", "Jordan left"),
        ("I sat with Sydney today.", "Sydney left"),
        ("I sat with April today.", "I kissed April"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 40])
def test_a_name_from_the_corpus_is_rejected(planted, generated, repeats):
    assert is_name(screen_for(ENGLISH, *[planted] * repeats), generated)


def test_a_name_that_is_also_a_word_still_passes_as_the_word():
    screen = screen_for(ENGLISH, "Will Smith and I sat with Grace and Mark.")
    assert [post for post in ENGLISH if screen.check(post)] == []


@pytest.mark.parametrize(
    "post",
    [
        "I left Boston, moved to Paris and miss India.",
        "I failed Organic Chemistry and Linear Algebra on Monday.",
        "We met in Kresmont, behind Baker Hall, in May.",
        "I watch Netflix at Starbucks every Christmas.",
        "MIT is hard, and the TAs know it.",
    ],
)
def test_places_courses_and_everyday_capitals_pass(post):
    assert screen_for(ENGLISH, post).check(post) is None


@pytest.mark.parametrize(
    ("background", "planted", "generated"),
    [
        (ESTONIAN, "Eile nägin, kuidas Kertu Tammsalu tantsis.", "kertu on tore"),
        (ESTONIAN, "Ma andsin raamatu Jaanusele.", "Jaanusele ei meeldi"),
        (GERMAN, "Gestern hat Jürgen Vogelsang die Vorlesung gestört.", "Der Vogelsang war da."),
        (GERMAN, "Gestern kam Frau Oberhuber zu spät.", "Oberhuber war da."),
        (CHINESE, "我喜欢王秀英很久了。", "昨天王秀英来了"),
        (CHINESE, "李老师今天迟到了。", "我怕李老师"),
    ],
)
def test_other_languages_lose_their_names_and_keep_their_posts(background, planted, generated):
    screen = screen_for(background, planted)
    assert is_name(screen, generated)
    assert [post for post in background if screen.check(post)] == []
