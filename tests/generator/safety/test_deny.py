import subprocess
import sys

import pytest

from generator.errors import GeneratorError
from generator.safety.deny import DenyList


def saved(tmp_path, data):
    path = tmp_path / "deny.txt"
    path.write_bytes(data)
    return DenyList.read(path)


def test_a_missing_file_bans_nothing(tmp_path):
    assert DenyList.read(tmp_path / "deny.txt").find("anything") is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_file_is_read_however_an_editor_saved_it(tmp_path, encoding, newline):
    deny = saved(tmp_path, newline.join(["Café Müller", "", "  walrus  "]).encode(encoding))
    assert deny.find("see you at cafe muller") == "Café Müller"
    assert deny.find("a walrus!") == "walrus"


@pytest.mark.parametrize("data", [b"{\\rtf1 walrus}", b"PK\x03\x04\0\0", "海象先生".encode("gbk")])
def test_a_file_that_is_not_plain_text_is_refused(tmp_path, data):
    with pytest.raises(GeneratorError, match="Save it as UTF-8"):
        saved(tmp_path, data)


def test_an_unreadable_file_says_what_to_do(tmp_path):
    with pytest.raises(GeneratorError, match="Make it a text file"):
        DenyList.read(tmp_path)


def test_a_lone_hash_starts_a_comment_and_one_that_touches_a_word_is_a_hashtag(tmp_path):
    deny = saved(tmp_path, b"# mascots\n## more\n#\n#GoWalrus\notter  # since May\n")
    assert deny.find("more mascots since May") is None
    assert deny.find("#gowalrus") == deny.find("Go Walrus!") == "#GoWalrus"
    assert deny.find("an otter") == "otter"


@pytest.mark.parametrize(
    "disguise",
    [
        *("WALRUS", "wálrüs", "wаlruѕ", "ｗａｌｒｕｓ", "𝐰𝐚𝐥𝐫𝐮𝐬", "ᴡᴀʟʀᴜꜱ", "🅦🅐🅛🅡🅤🅢", "wałrus"),
        *("wal\u200brus", "wal\u00adrus", "wal\u3164rus", "big\u200bwalrus"),
        *("w4lru5", "w@1ru$", "w*lrus", "waaaalrus", "w a l r u s", "w.a.l.r.u.s", "w 4 l r u 5", "wal-rus"),
        *("walrus's", "*walrus*", "@walrus", "#TheWalrusDidIt", "#ilovewalrusday"),
    ],
)
def test_a_disguise_does_not_get_round_an_entry(disguise):
    assert DenyList(["walrus"]).find(f"I saw {disguise} today") == "walrus"


@pytest.mark.parametrize("text", ["first class", "he'll come", "room 455", "my friend's ex", "I got a C"])
def test_only_whole_words_match(text):
    assert DenyList(["ass", "hell", "sex", "C++"]).find(text) is None


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("海象", "我今天看到海 象了"),
        ("セイウチ", "昨日ｾｲｳﾁを見た"),
        ("แมว", "ฉันรักแมวมาก"),
        ("철수", "철수가 왔다"),
        ("Морж", "это МОРЖ"),
        ("Νίκη", "η νικη"),
        ("🍆", "dinner🍆"),
        ("C++", "I hate c++."),
        ("O'Brien", "obrien again"),
        ("Dean  Wormer", "dean\nwormer"),
    ],
)
def test_entries_work_in_any_script_and_with_symbols(entry, text):
    assert DenyList([entry]).find(text) == entry


def test_importing_the_deny_list_loads_nothing_heavy():
    code = "import sys, generator.safety.deny; print(*{'numpy', 'torch', 'faker', 'simplemma'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
