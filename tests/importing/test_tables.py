"""CSV, TSV and xlsx."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest

from tests.importing.running import SECRET

POSTS = ['I said "thanks, you too" to a door.', "Two lines,\nand; a semicolon", "The moth in my room pays no rent 🦋"]
HEADER = ["Timestamp", "What is on your mind today?", "Year", "May we post it?"]
ROWS = [[f"1/{day}/2026 9:00", text, "First year", "Yes, you may post it"] for day, text in enumerate(POSTS, 1)]


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", [[], [["Autumn term"], []], [["Exported:", "today", "", ""], ["", "", "", ""]]])
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_separators_titles_and_empty_rows_change_nothing(bot, name, separator, above):
    content = table([*above, HEADER, ROWS[0], [], ["", "", "", ""], HEADER, *ROWS[1:]], delimiter=separator)
    assert bot.imported(name, content.encode("utf-16")) == POSTS


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [[text] for text in POSTS],
        [["Confession"], *([text] for text in POSTS)],
        [["Secrets"], *([text] for text in POSTS)],
        [["", "text"], *enumerate(POSTS)],
        [["sep=,"], HEADER, *ROWS],
    ],
)
def test_no_post_is_taken_for_a_header_nor_a_header_for_a_post(bot, rows):
    assert bot.imported("a.csv", table(rows)) == POSTS


def test_a_time_that_could_be_two_days_stays_as_written(bot):
    bot.imported("a.csv", table([HEADER, *ROWS]))
    assert bot.posts[1]["time"] == "1/2/2026 9:00"


def test_two_columns_of_prose_need_column(bot):
    rows = [["1", "I wish the bus came sooner.", "I fear the bus."], ["2", "I wish for toast.", "I fear the toast."]]
    named = table([["id", "Wish", "Fear"], *rows])
    assert "'Wish', 'Fear'" in bot.refusal("a.csv", named)
    assert "'2', '3'" in bot.refusal("b.csv", table(rows))
    assert bot.imported("a.csv", named, "--column", "fear") == [row[2] for row in rows]
    assert bot.imported("b.csv", table(rows), "--column", "2")[2:] == [row[1] for row in rows]


def test_a_tsv_file_may_leave_its_quotes_bare(bot):
    posts = ['"Soon" is my whole plan.', 'A 9" pizza for one.']
    assert bot.imported("a.tsv", "id\ttext\n" + "".join(f"7\t{text}\n" for text in posts)) == posts


@pytest.mark.parametrize(
    ("column", "public", "other"),
    [("Is Private", "FALSE", "TRUE"), ("Status", "Posted", "Rejected"), ("Approved", "yes", "no")],
)
def test_a_moderators_column_keeps_posts_out(bot, column, public, other):
    assert bot.imported("a.csv", table([["text", column], ["one", public], [SECRET, other]])) == ["one"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [('id,text\n1,fine\n2,"left open\n3,next', "line 3 has a quote"), ("id,text\n1,a\n2,b, c\n3,d", "row 3 has more")],
)
def test_a_row_that_would_be_misread_is_named(bot, content, cause):
    assert cause in bot.refusal("a.csv", content)


def test_a_workbook_gives_its_one_visible_table(bot):
    rows = [[datetime.fromisoformat("2026-03-04T05:06"), text, 7] for text in POSTS]
    content = workbook(
        Posts=[["Title"], [], ["Date", "Entry", "Likes"], *rows], Hidden=[["text"], [SECRET]], Notes=[["Hello"]]
    )
    assert bot.imported("a.xlsx", content) == POSTS
    assert bot.posts[0]["time"] == "2026-03-04T05:06:00"


def test_two_sheets_need_sheet(bot):
    content = workbook(Posted=[["text"], ["one"]], Refused=[["text"], [SECRET]])
    assert "`--sheet`: 'Posted', 'Refused'" in bot.refusal("a.xlsx", content)
    assert bot.imported("a.xlsx", content, "--sheet", "posted") == ["one"]


def test_a_damaged_workbook_is_refused(bot):
    assert "damaged" in bot.refusal("a.xlsx", workbook(Posts=[["one"]])[:-200])
    assert "damaged" in bot.refusal_of(bot.zip("b.xlsx", {"xl/workbook.xml": "<"}))
