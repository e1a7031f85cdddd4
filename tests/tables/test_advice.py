"""Every question names the key that settles it, and following that advice works."""

import datetime
import io
import json
import re

import openpyxl
import pytest
from ruamel.yaml import YAML

from gdviz.core.errors import InputError
from gdviz.tables import predictor, read_table


def two_sheets():
    book = openpyxl.Workbook()
    for sheet, last in ((book.active, 7), (book.create_sheet("2024"), 8)):
        for row in (["x", "y"], [1, 2], [3, 5], [6, last]):
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


XY = "x: x, y: y"
TWO = "x,y\n1,2\n3,4\n5,7\n\nSecond term\nx,y\nm,kg\n8,2\n9,5\n5,9\n4,4\n"
STATA = """\
     +--------------------+
     | name      x      y |
     |--------------------|
  1. |  Ana    1.5     10 |
  2. |   Bo   2.25   25.5 |
  3. |   Cy      4     31 |
     +--------------------+
"""
# The table, the clip's keys, and the rows that each piece of advice gives.
QUESTIONS = {
    "a thousands mark": ("x;y\n1.200;3\n2.400;4\n3.100;6\n", XY, [3, 3]),
    "wavelengths": ("sample,400,450\nA,0.1,0.5\nB,0.2,0.4\nC,0.3,0.7\nD,0.25,0.1\n", "x: 2, y: 3", [4, 5]),
    "doses": ("1,2,5\n0.1,0.5,0.3\n0.2,0.4,0.35\n0.35,0.7,0.2\n0.25,0.1,0.6\n", "x: 2, y: 3", [4, 5]),
    "minutes": ("mouse 10 20 30\nM1 12 25 28\nM2 9 19 33\nM3 14 22 31\n", "x: 2, y: 3", [3, 4]),
    "years": ("2000,1900\n1600,1329\n2400,3690\n", "x: 1, y: 2", [2, 3]),
    "two tables": (TWO, XY, [3, 4]),
    "two sheets": (two_sheets(), XY, [3]),
    "a sum by chance": ("x,y\n0,0\n1,2\n2,3\n3,5\n6,10\n", XY, [4, 5]),
    "a stale total": ("name,x,y\nA,1,10\nB,2,25\nC,4,31\nD,7,12\nTotal,12,70\n", XY, [4, 5]),
    "subtotals with no name": ("g,x,y\nA,1,10\nA,2,25\nA,4,31\n,7,66\nB,7,12\nB,3,9\nB,5,8\n,15,29\n", XY, [6, 8]),
    "a country and its regions": ("g,x,y\nPeru,14,78\nN,3,35\na,1,10\nb,2,25\nS,11,43\nc,4,31\nd,7,12\n", XY, [7]),
    "one column of decimal commas": ("x\n1,5\n2,25\n4,5\n7,5\n", "x: x, y: y, features: {y: x^2}", [4]),
    "Stata's list": (STATA, XY, [3]),
    "a code": ("x,y\n1,3\n2,-999\n3,6\n4,7\n5,9\n", XY, [4, 5]),
    "a code beside NA": ("x,y\n1,3\n2,-999.0\n3,6\nNA,7\n5,9\n6,-\n", XY, [3, 4]),
    "a code among large values": ("x;y\n1;30,5\n2;-99,9\n3;6000\n4;700\n", XY, [3, 4]),
    "a code on a scale of five": ("x,y\n1,3\n2,99\n3,5\n4,1\n", XY, [3, 4]),
    "a word for a gap": ("x,y\n1,3\n2,absent\n3,6\n4,NA\n5,9\n", XY, [3]),
    "stars for a gap": ("x,y\n1,3\n2,***\n3,6\n5,9\n", XY, [3]),
    "day or month": ("x,y\n01/02/2024,3\n03/02/2024,4\n05/04/2024,6\n", XY, [3, 3]),
    "months or decimals": ("x,y\n10.2020,3\n11.2020,4\n12.2020,6\n", XY, [3, 3]),
    "dates as numbers": ("x,y\n20240130,3\n20240131,4\n20240201,6\n", XY, [3, 3]),
    "row names": ("x,y\nAna,2,5\nBia,4,6\nCaio,6,9\n", XY, [3]),
    "the year first or last": ("x,y\n24-01-15,3\n24-01-20,4\n24-02-03,6\n", XY, [3, 3]),
    "fractions as categories": ("x,y\n1/2,3\n3/4,4\n1/2,6\n3/4,9\n", XY, [4]),
    "years or days": ("x,y\nDec-19,3\nDec-20,4\nDec-21,6\n", XY, [3]),
}


def advice(message):
    return re.findall(r"`(\w+: [^`]+)`", message)


@pytest.mark.parametrize(("content", "keys", "rows"), QUESTIONS.values(), ids=QUESTIONS)
def test_each_answer_works_when_pasted_into_the_config(command, here, content, keys, rows):
    (here / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())

    def simulate(answer, status):
        (here / "c.yaml").write_text(f"{{scene: descent, data: t.csv, iterations: 1, {keys}, {answer}}}")
        return command("simulate", "c.yaml", "--json", status=status)

    answers = advice(simulate("", 2).output)
    assert [json.loads(simulate(answer, 0).stdout)[0]["rows"] for answer in answers] == rows


@pytest.mark.parametrize("name", ["a sum by chance", "a code beside NA", "day or month", "wavelengths"])
def test_init_takes_each_answer_and_writes_it(command, here, name):
    (here / "t.csv").write_text(QUESTIONS[name][0])
    for number, answer in enumerate(advice(command("init", "t.csv", status=2).output)):
        key, value = answer.split(": ")
        command("init", "t.csv", f"--{key}", value, "-o", f"{number}.yaml")
        assert YAML().load(here / f"{number}.yaml")[key] == YAML().load(value)
        command("simulate", f"{number}.yaml")
    assert len(list(here.glob("*.yaml"))) == 2


def test_the_encoding_is_named_where_names_are_garbled(command, here):
    (here / "t.csv").write_bytes("키,몸무게\n158,52\n163,58\n170,66\n".encode("cp949"))
    assert "`encoding`" in command("init", "t.csv").output
    (here / "c.yaml").write_text("{scene: descent, data: t.csv, x: 키, y: 몸무게}", encoding="utf-8")
    assert "`encoding`" in command("simulate", "c.yaml", status=2).output
    assert "몸무게 from 키" in command("simulate", "c.yaml", "--set", "encoding=cp949").output


@pytest.mark.parametrize(
    "content", [b"r\x02\x01\x00" + bytes(200), b"$FL2@(#) SPSS" + bytes(200), b"<stata_dta><header>"]
)
def test_a_statistics_package_s_file_is_not_blamed_on_its_encoding(content):
    with pytest.raises(InputError, match="Save its table as CSV") as fault:
        read_table(content, "t.dta")
    assert "encoding" not in str(fault.value)


@pytest.mark.parametrize(("asked", "is_named"), [("altura", False), ("preço médio", True), ("preços", False)])
def test_the_encoding_is_named_only_where_a_letter_of_the_name_is_lost(asked, is_named):
    with pytest.raises(InputError) as fault:
        read_table("preço,y\n1,2\n3,5\n".encode("cp1252"), "t.csv").find(asked, "x")
    assert ("`encoding`" in str(fault.value)) == is_named


JANUARY = [datetime.date(2024, 1, day) for day in (10, 17, 31)] * 2
# What a CSV file shows, what its workbook holds, the cause, and the numbers.
CUT_SHORT = [
    ("10-Jan 17-Jan 31-Jan", JANUARY, "part of a date", [0, 7, 21]),
    ("10/01 17/01 31/01", JANUARY, "part of a date", [0, 7, 21]),
    ("01-10 01-17 01-31", JANUARY, "part of a date", [0, 7, 21]),
    ("Jan-10 Jan-17 Jan-31", JANUARY, "a year or in a day", [0, 7, 21]),
    ("1/2 3/4 2", [0.5, 0.75, 2] * 2, "a fraction", [0.5, 0.75, 2]),
    ("1/2 3 2", [0.5, 3, 2] * 2, "a fraction", [0.5, 3, 2]),
]


@pytest.mark.parametrize(("shown", "held", "cause", "numbers"), CUT_SHORT)
def test_a_cell_that_csv_cuts_short_is_named_and_both_cures_work(shown, held, cause, numbers):
    def text(cells):
        return ("x,y\n" + "".join(f"{cell},{at * at}\n" for at, cell in enumerate(cells))).encode()

    with pytest.raises(InputError, match=f"row 2, column 'x'.*{cause}.*the workbook itself, or write"):
        predictor(read_table(text(shown.split() * 2), "t.csv"), "x")
    book = openpyxl.Workbook()
    for row in (["x", "y"], *([cell, at * at] for at, cell in enumerate(held))):
        book.active.append(row)
    book.save(out := io.BytesIO())
    for content in (out.getvalue(), text(held)):
        assert predictor(read_table(content, "t"), "x").values.tolist() == numbers * 2


@pytest.mark.parametrize("form", ["%a %d/%m/%Y", "%a, %b %d, %y", "%b %d, %Y", "%d-%m-%y"])
def test_dates_that_csv_shows_in_full_need_no_advice(form):
    days = (datetime.date(2024, 3, day).strftime(form) for day in (10, 17, 31))
    table = read_table(("x;y\n" + "".join(f"{day};1\n" for day in days)).encode(), "t.csv")
    assert predictor(table, "x").values.tolist() == [0, 7, 21]
