"""A first row of numbers may name the columns, and a printed table has only spaces between its cells."""

import json

import pandas as pd
import pytest

from gdviz.core.errors import InputError
from gdviz.tables import read_table

COUNTS = "40,57\n32,46\n43,23\n39,46\n10,43\n53,20\n"
NUMBERS_AS_NAMES = {
    "pandas' two columns": "0,1\n" + COUNTS,
    "pandas' three columns": "0,1,2\n25,9,8\n37,3,20\n109,7,9\n10,0,2\n",
    "doses": "1,2,5\n51,36,50\n27,20,26\n37,22,41\n42,36,32\n",
    "items beside a category": "sex,1,2\nf,1,13\nf,1,19\nm,2,1\nf,2,5\n",
    "years, one of them over years": "2015,2016\n1,1935\n1,1936\n2,1935\n2,1936\n",
    "wavelengths": "412,443\n0.1,0.5\n0.2,0.4\n0.3,0.7\n",
}
NO_NAMES = {
    "times from 0": "0,1\n1,30\n2,90\n3,270\n4,810\n",
    "uneven times from 0": "0,1\n0.5,1.6\n2,7.4\n3,20.1\n",
    "a scale of five": "1,2\n4,2\n3,2\n1,4\n2,3\n",
    "whole marks": "Ana,7,8\nBo,6.5,7.5\nCy,5.5,9.5\nDi,8.5,4.5\n",
    "round prices": "350,450\n600,900\n450,650\n500,600\n850,200\n",
    "pairs of years": "2002,2005\n1998,2006\n1994,2016\n1992,1994\n",
}


def read(text, **keys):
    return read_table(text.encode(), "t.csv", **keys)


@pytest.mark.parametrize("text", NUMBERS_AS_NAMES.values(), ids=NUMBERS_AS_NAMES)
def test_numbers_that_look_like_names_are_asked_about(text):
    with pytest.raises(InputError, match="`header: 1` or `header: false`"):
        read(text)
    assert read(text, header=1).rows + 1 == read(text, header=False).rows == text.count("\n")


@pytest.mark.parametrize("text", NO_NAMES.values(), ids=NO_NAMES)
def test_a_first_row_like_the_others_is_data_and_is_reported(text):
    table = read(text)
    assert table.rows == text.count("\n")
    assert "Row 1 was read as data. If it names the columns, set `header: 1`" in table.omissions[0]
    assert read(text, header=False).omissions == ()


@pytest.mark.parametrize(
    ("first", "keys", "rows"),
    [("0,1", "x: 0, y: 1", 6), ("35,30", "x: 35, y: 30", 6), ("35,30", "x: 1, y: 2", 7), ("41,2", "x: 1, y: 2", 7)],
)
def test_the_columns_of_a_clip_can_show_the_header(command, here, first, keys, rows):
    (here / "t.csv").write_text(f"{first}\n{COUNTS}")
    (here / "c.yaml").write_text(f"{{scene: descent, data: t.csv, iterations: 1, {keys}}}")
    result = command("simulate", "c.yaml", "--json")
    assert json.loads(result.stdout)[0]["rows"] == rows
    assert ("Row 1 was read as data" in result.output) == (rows == 7)


def test_a_position_counted_from_0_makes_no_header():
    assert read("0,44\n" + COUNTS, wanted=["0", "1"]).rows == 7


def test_a_word_in_the_first_row_can_show_the_header():
    assert read(NUMBERS_AS_NAMES["items beside a category"], wanted=["sex"]).names == ("sex", "1", "2")


FRAME = pd.DataFrame(
    {
        "city": ["New York", "Rio de Janeiro", "29 Palms", "Lima"],
        "quarter": ["1970 Q1", "1970 Q2", "1970 Q3", "1970 Q4"],
        "floor area": [1.5, 2.25, None, 7.5],
        "price": [10, 25, 31, 12],
        "when": pd.date_range("2024-01-01 10:30", periods=4),
    }
)
PRINTOUTS = {
    "with row numbers": FRAME.to_string(),
    "with as many words as columns": FRAME[["price", "floor area"]].to_string(),
    "without": FRAME.to_string(index=False),
    "with blanks": FRAME.to_string(na_rep=""),
    "with named rows": FRAME.set_index("city").to_string(),
    "with times as rows": FRAME.set_index("when").to_string(),
}


@pytest.mark.parametrize("text", PRINTOUTS.values(), ids=PRINTOUTS)
def test_printouts_with_spaces_in_their_cells(text):
    table = read(text)
    for name in ("floor area", "price"):
        assert table.numbers(name) == pytest.approx(FRAME[name].to_numpy(float), nan_ok=True)


@pytest.mark.parametrize(
    "rows",
    [
        [["who", "age", "price"], ["Ana", "1.5", "10"], ["R2 2", "2.5", "25"], ["Cy", "4", "31"]],
        [["who", "age", "price"], ["Ana", "1.5", "10"], ["Bo", "", "25"], ["Cy", "4", "31"]],
        [["plot no", "age in years", "price"], ["1", "1.5", "10"], ["2", "2.5", "25"], ["7", "4", "31"]],
    ],
)
def test_the_advice_for_spaces_that_cannot_be_told_apart_works(rows):
    with pytest.raises(InputError, match=r"Put quotes around each cell .* NA in each gap, or save the table as CSV"):
        read("".join(" ".join(filter(None, row)) + "\n" for row in rows)).find("price", "y")
    with_quotes = [[f'"{cell}"' if " " in cell else cell or "NA" for cell in row] for row in rows]
    for separator, mended in ((" ", with_quotes), (",", rows)):
        assert read("".join(separator.join(row) + "\n" for row in mended)).numbers("price").tolist() == [10, 25, 31]


FRAMED = {
    "DuckDB": "┌──────┬─────┬──────┐\n│ name │  x  │  y   │\n├──────┼─────┼──────┤\n│ Ana  │ 1.5 │ 10.0 │\n"
    "│ Bo W │ 2.5 │ 25.5 │\n│ Cy   │ 4.0 │ 31.0 │\n└──────┴─────┴──────┘\n",
    "a rule under each row": "╒═════╤══════╕\n│   x │    y │\n╞═════╪══════╡\n│ 1.5 │ 10   │\n├─────┼──────┤\n"
    "│ 2.5 │ 25.5 │\n├─────┼──────┤\n│ 4   │ 31   │\n╘═════╧══════╛\n",
}


@pytest.mark.parametrize("text", FRAMED.values(), ids=FRAMED)
def test_a_frame_around_a_printed_table_is_no_part_of_it(text):
    table = read(text)
    assert (table.numbers("x").tolist(), table.numbers("y").tolist()) == ([1.5, 2.5, 4], [10, 25.5, 31])


def test_numpy_s_header_may_have_digits_in_its_names():
    assert read("# x1 x2\n51 36\n27 20\n37 22\n").names == ("x1", "x2")
