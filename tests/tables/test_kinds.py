"""One small file for each way in which people save a table."""

import numpy as np
import pytest

from gdviz.core.errors import InputError
from gdviz.tables import read_table

X, Y = [1.5, 2.25, 4.0, 7.5], [10.0, 25.5, 31.0, 12.5]
ROWS = "1.5,10\n2.25,25.5\n4,31\n7.5,12.5\n"
CLEAN = "x,y\n" + ROWS
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
LABELLED = "name,x,y\nAna,1.5,10\nBo,2.25,25.5\nCy,4,31\nDi,7.5,12.5\n"
ALIGNED = "   x     y\n 1.5    10\n2.25  25.5\n   4    31\n 7.5  12.5\n"


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, "t.csv", **options)


def column(table, name):
    return table.numbers(table.find(name, "x")).tolist()


SAME_AS_CLEAN = {
    "semicolons and decimal commas": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "bars": CLEAN.replace(",", "|"),
    "markdown": "| x | y |\n|---|---|\n" + "".join(f"| {x} | {y} |\n" for x, y in zip(X, Y, strict=True)),
    "runs of tabs": "x\t\ty\n1.5\t\t10\n2.25\t25.5\n4\t\t31\n7.5\t\t12.5\n",
    "tabs under a header with spaces": "x y\n" + ROWS.replace(",", "\t"),
    "tabs and spaces mixed": CLEAN.replace(",", " ", 3).replace(",", "\t"),
    "row numbers out of order": "x y\n4 1.5 10\n1 2.25 25.5\n7 4 31\n2 7.5 12.5\n",
    "quoted decimal commas": 'x,y\n"1,5",10\n"2,25","25,5"\n4,31\n"7,5","12,5"\n',
    "spaces after commas": CLEAN.replace(",", ", "),
    "separator hint": "sep=;\n" + EUROPEAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators under the header": "x,y\n" + ROWS.replace("\n", ",\n"),
    "semicolons in a text column": "x,y,tags\n" + ROWS.replace("\n", ",a;b\n"),
    "commas in a text column": "x;y;who\n" + ROWS.replace(",", ";").replace("\n", ";Silva, Ana\n"),
    "dates and times": "x,y,when\n" + ROWS.replace("\n", ",2024-01-05 10:30\n"),
    "labels with numbers": "plot,x,y\n" + "".join(f"Plot {n},{row}\n" for n, row in enumerate(ROWS.split())),
    "a cell of two lines": LABELLED.replace("Bo", '"Bo,\nthe second"'),
    "a cell of many lines": LABELLED.replace("Bo", '"Seen in\n2019, 2020,\nnot since\nand\nnever\nagain"'),
    "more lines of prose than rows": "x,y,a,b,c,d,e,f,note\n"
    + ROWS.replace("\n", ',1,2,3,4,5,6,"Lost on May 3,2010,\nwith 500,000 records.\nFound on May 9, 2010."\n'),
    "an inch mark": LABELLED.replace("Bo", 'Bo 5" tall'),
    "aligned": ALIGNED,
    "aligned with a rule": ALIGNED.replace("y\n", "y\n----  ----\n"),
    "aligned names with spaces": "state        x     y\nNew York   1.5    10\nOhio      2.25  25.5\n"
    "New Mexico   4    31\nNorth Utah 7.5  12.5\n",
    "printed by R": "             x    y\nNew York  1.50 10.0\nOhio      2.25 25.5\n"
    "Utah      4.00 31.0\nIowa      7.50 12.5\n",
    "aligned with signs": "x        y\n$ 1.5   10 %\n$ 2.25  25.5 %\n$ 4     31 %\n$ 7.5   12.5 %\n",
    "aligned with a last name of two words": "x y city\n" + ROWS.replace(",", " ").replace("\n", " New York\n"),
    "aligned under a wordy header": "x  y  floor area\n" + ROWS.replace(",", " ").replace("\n", "  3\n"),
    "numpy's header": "# x y\n" + ROWS.replace(",", " "),
    "a commented header": "# x,y\n" + ROWS,
    "BOM": b"\xef\xbb\xbf" + CLEAN.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "write.csv": '"","x","y"\n"1",1.5,10\n"2",2.25,25.5\n"3",4,31\n"4",7.5,12.5\n',
    "write.table": '"x" "y"\n"1" 1.5 10\n"2" 2.25 25.5\n"3" 4 31\n"4" 7.5 12.5\n',
    "write.table unquoted": "x\ty\n1\t1.5\t10\n2\t2.25\t25.5\n3\t4\t31\n4\t7.5\t12.5\n",
    "write.table with commas": LABELLED.removeprefix("name,"),
    "case and spaces": " X ,\u00a0Y\n" + ROWS,
    "titles": "Houses sold\nPorto Alegre, Brazil\n\n" + CLEAN,
    "a title with a number": "Survey, 2024\n" + CLEAN,
    "padded titles": "Vendas;\n;\n" + EUROPEAN,
    "settings": "Operator,Ana\nGain,10\nRate,2.5\n" + CLEAN,
    "many settings": "".join(f"Setting {n}: {n}.5 V\n" for n in range(40)) + "\n" + EUROPEAN,
    "many settings in cells": "".join(f"Setting {n},{n}\n" for n in range(40)) + "\n" + CLEAN,
    "settings as wide as the table": "Range,0,10\n" + LABELLED,
    "settings under their own header": "Setting,Value\nGain,10\nRate,5\nBits,12\n\n" + LABELLED,
    "a grouping header": ",Measured,\n" + LABELLED,
    "units": "x,y\nm²,R$\n" + ROWS,
    "units in brackets": LABELLED.replace("y\n", "y\n,[furlong],(-)\n", 1),
    "unknown units": "x,y\nfurlongs,bushels\n" + ROWS,
    "dashes for units": "x,y\n-,-\n" + ROWS,
    "one unit": "x,y\n,kg\n" + ROWS,
    "empty rows and columns": ",,,\n" + "".join(f",{row.replace(',', ',,')}\n,,,\n" for row in CLEAN.split()),
    "comments": "# made by hand\nx,y\n# first day\n" + ROWS.replace("\n4", "\n# second day, 2\n4"),
    "joined files": CLEAN.replace("\n4", "\nx,y\n4"),
    "a remark in the margin": CLEAN.replace("31", "31,check this"),
    "notes": CLEAN + "\nSource: IBGE, 2020\nUpdated,2024\n",
    "notes with no gap": LABELLED + "Fonte: IBGE, 2020\n* estimated\n",
    "a padded note": LABELLED + "Data collected by the class,,\n",
    "a row count": CLEAN + "(4 rows)\n",
    "aligned notes": ALIGNED + "Measured 12 May by the class\n",
    "totals": LABELLED + "Total,15.25,79\n",
    "totals in a numeric column": CLEAN + "Total,79\n",
    "totals under their labels": CLEAN + "Total,Total\n15.25,79\n",
    "means under their label": LABELLED + "Average,,\n,3.81,19.75\n",
    "means as x-bar": LABELLED + "x̄,3.81,19.75\n",
    "a note with two numbers": LABELLED + "Seasons 2019-2020\nTotal 15.25 79\n",
    "a row of all": LABELLED + "All countries,15.25,79\n",
    "totals at the top": LABELLED.replace("Ana", "Total,15.25,79\nAna"),
    "subtotals": LABELLED.replace("Cy", "North total,3.75,35.5\nCy") + "South total,11.5,43.5\nGrand Total,15.25,79\n",
    "statistics": LABELLED + "Média,3.8,19.8\nDesvio padrão,2.7,10.1\nMax,7.5,31\n",
    "a mean rounded half up": LABELLED + "Média da turma,3.8,19.8\n",
    "a subtotal of one row": LABELLED.replace("Bo", "N Total,1.5,10\nBo") + "S Total,13.75,69\nGrand Total,15.25,79\n",
    "totals with one label": LABELLED.replace("Cy", "Total,3.75,35.5\nCy") + "Total,11.5,43.5\nTotal,15.25,79\n",
    "LibreOffice's subtotals": LABELLED.replace("Cy", "N Result,3.75,35.5\nCy") + "S Result,11.5,43.5\n",
    "Excel's subtotals of maxima": LABELLED.replace("Cy", "N Max,2.25,25.5\nCy") + "S Max,7.5,31\nGrand Max,7.5,31\n",
    "Excel's counts": LABELLED.replace("Bo", "N Count,,1\nBo") + "S Count,,3\nGrand Count,,4\n",
    "Excel's means": LABELLED.replace("Bo", "N Average,1.5,10\nBo") + "S Average,4.58,23\nGrand Average,3.81,19.75\n",
    "Excel's minima in Portuguese": LABELLED.replace("Cy", "N Mín,1.5,10\nCy") + "S Mín,4,12.5\nMínimo Geral,1.5,10\n",
    "Excel's counts in Spanish": LABELLED.replace("Cy", "Cuenta N,2,2\nCy") + "Cuenta S,2,2\nCuenta general,4,4\n",
    "Excel's spreads": LABELLED.replace("Cy", "N StdDev,0.53,10.96\nCy")
    + "S StdDev,2.47,13.08\nGrand StdDev,2.67,10.12\n",
    "a film called Mad Max": LABELLED.replace("Bo", "Mad Max") + "Max,7.5,31\n",
    "a maximum": LABELLED + "Max,7.5,31\n",
    "statistics after a gap": LABELLED + "\nMedian,3.1,19\nIQR,2.8,15\n",
    "totals and notes": LABELLED + "\nTotal,15.25,79\n\nSource: us\n",
    "a mean and a spread for each group": LABELLED.replace("Cy", "Mean,1.88,17.75\nSD,0.53,10.96\nCy")
    + "Mean,5.75,21.75\nSD,2.47,13.08\n",
    "a spreadsheet's functions": LABELLED + "AVERAGE,3.81,19.75\nSTDEV.S,2.67,10.12\nHighest,7.5,31\n",
    "statistics in the margin": LABELLED.replace("\n", ",,,\n").replace("12.5,,,", "12.5,,Total,79"),
    "numbered columns": LABELLED.replace("Ana", "(1),(2),(3)\nAna"),
    "numbered columns with no brackets": LABELLED.replace("Ana", "1,2,3\nAna"),
    "numbered footnotes": CLEAN + "\nFootnotes:\n1,Rounded.\n2,Without the islands.\n",
    "a survey's three headers": CLEAN.replace("y\n", "y\nHours?,Grade?\nQID1,QID2\n"),
    "pandas' two levels of names": LABELLED.replace("name,x,y", ",x,y\n,mean,mean\nname,,"),
    "a comment above numpy's header": "# measured in 2024\n# x y\n" + ROWS.replace(",", " "),
    "aligned markdown": "| x | y |\n|--:|:--|\n" + "".join(f"| {x} | {y} |\n" for x, y in zip(X, Y, strict=True)),
    "a database's printout": CLEAN.replace(",", " | ").replace("y\n", "y\n----+----\n"),
    "a tibble": "# A tibble: 4 × 2\n      x     y\n  <dbl> <dbl>\n1  1.5   10  \n2  2.25  25.5\n3  4     31  \n"
    "4  7.5   12.5\n",
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_reads_like_the_clean_file(text):
    table = read(text)
    assert (column(table, "x"), column(table, "y")) == (X, Y)


DOUBTFUL_TOTALS = {
    "totals that do not add up": LABELLED + "TOTAL GERAL:,3.3,20\n",
    "totals with no label": CLEAN + "15.25,79\n",
    "totals with another label": LABELLED + "Brasil,15.25,79\n",
    "totals of one column": CLEAN + ",79\n",
    "a mean beside a total": LABELLED + "Razem,3.81,79\n",
    "means with no label": LABELLED + ",3.8125,19.75\n",
    "a stale maximum of a group": LABELLED.replace("Cy", "N Max,2,20\nCy") + "S Max,7.5,31\nGrand Max,7.5,31\n",
    "a stale total": LABELLED + "Total,12,70\n",
    "an unlabelled total at the top": LABELLED.replace("Ana", "World,15.25,79\nAna"),
    "an overall rate": LABELLED + "Total Brasil,3.6,21\n",
    "a stale subtotal": LABELLED.replace("Cy", "Subtotal,3,30\nCy"),
    "a stale total in a numeric column": CLEAN + "Total,70\n",
    "a roughly rounded mean": LABELLED + "Class average,4,20\n",
    "a weighted mean": LABELLED + "Mean,4.1,21\n",
    "stale statistics": LABELLED + "Mean,6,30\nSD,1,2\n",
    "sums and means with no label": CLEAN + "15.25,79\n3.81,19.75\n",
    "means and spreads with no label": CLEAN + "\n3.81,19.75\n2.67,10.12\n",
    "another statistic below the mean": LABELLED + "Mean,3.81,19.75\nSkewness,1.2,0.2\n",
    "a fitted line after a gap": LABELLED + "\nslope,0.4,0.1\nintercept,18,2\n",
    "a gradebook's full marks": LABELLED.replace("Ana", "    Points Possible,8,35\nAna"),
    "a stale maximum after a gap": LABELLED + "\nMax,8,90\n",
}


@pytest.mark.parametrize("text", DOUBTFUL_TOTALS.values(), ids=DOUBTFUL_TOTALS)
def test_a_label_or_arithmetic_alone_is_asked_about(text):
    with pytest.raises(InputError, match=r"`totals: true`.*`totals: false`") as fault:
        read(text)
    assert fault.value.key == "totals"
    table = read(text, totals=True)
    assert (column(table, "x"), column(table, "y")) == (X, Y)
    assert read(text, totals=False).rows == 4 + table.rows_skipped > 4


HEADERLESS = {
    "commas": ROWS,
    "semicolons": EUROPEAN.removeprefix("x;y\n"),
    "spaces and decimal commas": EUROPEAN.removeprefix("x;y\n").replace(";", " "),
    "a title": "My measurements\n" + ROWS,
    "settings": "Gain: 10\nRate: 5\n\n" + ROWS,
    "settings over spaces": "Operator: Ana\nGain: 10\n" + ROWS.replace(",", " ").replace("\n", " red\n"),
    "words in the first row": ROWS.replace("\n", ",red,big\n"),
}


@pytest.mark.parametrize("text", HEADERLESS.values(), ids=HEADERLESS)
def test_no_header(text):
    table = read(text)
    assert not table.has_header
    assert (column(table, 1), column(table, "2")) == (X, Y)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5E+03", "2,5e-1", "3"], [1500, 0.25, 3]),
        (["1.234,5", "1.200", "7"], [1234.5, 1200, 7]),
        (["1,234.5", "1,200", "7"], [1234.5, 1200, 7]),
        (["1.234.567", "1.200", "7"], [1234567, 1200, 7]),
        (["0.123", "1.200", "7"], [0.123, 1.2, 7]),
        (["1 234,5", "1\u00a0200", "1\u202f000\u202f000"], [1234.5, 1200, 1e6]),
        (["1'234.5", "12,34,567", ".5"], [1234.5, 1234567, 0.5]),
        (["R$ 1.200,50", "-R$ 3,00", "R$ -4,00"], [1200.5, -3, -4]),
        (["R$ 1.200", "R$ 950", "R$ 2.000"], [1200, 950, 2000]),
        (["$1,200 ", "($300)", "$(2,000)"], [1200, -300, -2000]),
        ([" $1,200.50 ", " $(3.00)", " $-   "], [1200.5, -3, 0]),
        ([" -   € ", " 1.200,50 € ", " 3,00 € "], [0, 1200.5, 3]),
        ([" 1,200.50 ", " (3.00)", " -   "], [1200.5, -3, 0]),
        (["12,5 €", "3 €", "1.000,0 €"], [12.5, 3, 1000]),
        (["12.5%", "3 %", "0"], [12.5, 3, 0]),
        (["−1,5", "+2", "1e−2"], [-1.5, 2, 0.01]),
    ],
)
def test_number_styles(cells, expected):
    assert column(read("n;v\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells))), "v") == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("x;y\n1.200;3,5\n2.400;4,5\n", {}, [1200, 2400]),
        ("x;y\n1.200;3.5\n2.400;4.5\n", {}, [1.2, 2.4]),
        ("x,y\n1.200,3\n2.400,4\n", {}, [1.2, 2.4]),
        ("x\ty\n1.234\t3.001\n2.345\t4.118\n", {}, [1.234, 2.345]),
        ("x y\n1.000 3.001\n2.000 4.118\n", {}, [1, 2]),
        ("x;y\n1,234;3\n2,345;4\n", {}, [1.234, 2.345]),
        ('x,y\n"1,234",3\n950,4\n', {}, [1234, 950]),
        ('x,y\n"250,000",3\n"310,000",4\n', {}, [250000, 310000]),
        ("x;y\n250.000 €;3\n310.000 €;4\n", {}, [250000, 310000]),
        ('x,y\n1.200,"3,5"\n2.400,4\n', {}, [1200, 2400]),
        ("x;y\n1.200;3\n2.400;4\n", {"decimal": ","}, [1200, 2400]),
        ("x;y\n1.200;3\n2.400;4\n", {"decimal": "."}, [1.2, 2.4]),
    ],
)
def test_the_rest_of_the_file_settles_a_doubtful_mark(text, options, expected):
    assert column(read(text, **options), "x") == expected


MISSING_WORDS = ["", " ", "NA", "NaN", "n/a", "N/A", "?", "-", ".", "..", ":"]
ERRORS = ["#N/A", "#DIV/0!", "#VALOR!", "#NOME?", "#N/D", "Err:502"]


@pytest.mark.parametrize("cell", [*MISSING_WORDS, *ERRORS])
@pytest.mark.parametrize("row", range(4))
def test_missing_values(cell, row):
    rows = [f"{x},{cell if at == row else y}\n" for at, (x, y) in enumerate(zip(X, Y, strict=True))]
    table = read("x,y\n" + "".join(rows))
    assert column(table, "x") == X
    np.testing.assert_equal(column(table, "y"), [np.nan if at == row else y for at, y in enumerate(Y)])
    assert table.texts("y")[row] is None


@pytest.mark.parametrize("text", [CLEAN, ROWS, LABELLED, EUROPEAN, CLEAN.replace(",", "\t"), CLEAN.replace(",", " ")])
@pytest.mark.parametrize("slip", [";", ",", " ", "   ", "\t", "|", " ~"])
@pytest.mark.parametrize("row", range(-4, 0))
def test_a_row_with_a_wrong_separator_is_read_or_named_and_never_lost(text, slip, row):
    lines = text.splitlines()
    usual = next(mark for mark in ";\t ," if mark in text)
    lines[row] = lines[row].replace(usual, slip)
    try:
        table = read("\n".join(lines))
        outcome = [column(table, name) for name in table.names[-2:]]
    except InputError as fault:
        outcome = str(fault)
    assert outcome == [X, Y] or f"row {len(lines) + row + 1}" in outcome


def test_a_dash_in_a_column_padded_by_hand_is_missing():
    np.testing.assert_equal(column(read("x,y\n12.5,1\n-   ,2\n3   ,4\n"), "x"), [12.5, np.nan, 3])


def test_a_blank_in_aligned_text_stays_in_its_column():
    table = read("   x     y   z\n 1.5    10   1\n2.25         2\n   4    31   3\n 7.5  12.5   4\n")
    np.testing.assert_equal(column(table, "y"), [10, np.nan, 31, 12.5])


@pytest.mark.parametrize("word", ["abc", "12 kg", "inf", "1e999", "1_000", "1.2.3", "<0.5", "٣", "2024-01-05"])
@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize("name", ["x", "y"])
def test_a_stray_word_is_reported_with_its_place(word, row, name):
    rows = [{"x": x, "y": y} for x, y in zip(X, Y, strict=True)]
    rows[row][name] = word
    table = read("Title\n\nx,y\n" + "".join("{x},{y}\n".format(**cells) for cells in rows))
    assert table.numeric == ("x", "y")
    assert column(table, "y" if name == "x" else "x") == (Y if name == "x" else X)
    with pytest.raises(InputError) as fault:
        table.numbers(name)
    assert f"row {row + 4}, column '{name}': '{word}'" in str(fault.value)


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("x;y\n1.200;3\n2.400;4\n", "decimal", "row 2, column 'x': '1.200'"),
        ("x,y\n1.200,3\n950,4\n", "decimal", "'1.200'"),
        ('x,y\n"1,234",3\n"2,345",4\n', "decimal", "'1,234'"),
        ("x\ty\n1.200\t250.000\n2.400\t310.000\n", "decimal", "'1.200'"),
        ("x\ty\n2.104\t3\n852\t4\n", "decimal", "'2.104'"),
        ("x;y\n1.234;3\n2.345;4\n", "decimal", "'1.234'"),
        ("x;y\n1,5;3\n2,5;4\n3.5;5\n", None, "row 4.*decimal comma"),
        ("x;y\n1,5;3\n2,5;4\n0.125;5\n", None, "row 4.*decimal comma"),
        ("x,y\n$1,3\n$2,4\n€3,5\n", None, "row 4.*one unit"),
        ("x,y\n10%,3\n20%,4\n0.3,5\n", None, "row 4.*one unit"),
        ("x,y\n1,3\n2,4,5\n3,5\n", "separator", "row 3 has 3 cells"),
        ("x,y\n1,3,5\n2,4,5\n3,5,25\n", "decimal", "row 2 has 3 cells"),
        ("x,y\n1,5,3,5\n2,5,4,5\n3,5,5,25\n", "separator", "row 2 has 4 cells"),
        ("x,y,colour\n1,3,red\n2,4,5,blue\n3,5,red\n", "separator", "row 3"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n5 5 5\n", "separator", "row 3 has 2 cells"),
        ('x,y,note\n1,3,"big\n2,4,no\n3,5,"\n4,4,no\n', "data", "row 2: a quote"),
        ("x,y\n1,2\n3,4\n5,7\n\nx,z\n1,2\n3,5\n5,9\n", "header", "another starts at row 6"),
        ("2000,1900\n1600,1329\n2400,3690\n", "header", "row 1"),
        ("x,y\n1,2\n3,4\n5,7\nabc,def\n", None, "row 5"),
        ("n,y,x\nA,1,2\nB,3,4\nC,5,7\nD,5,oops\n", None, "row 5"),
        ("x,y,z\noops,5,\n1,2,3\n3,4,3\n5,7,1\n", None, "row 2"),
        ("n,x,y\nZoe,absent,4\nA,1,2\nB,3,4\nC,5,8\n", None, "row 2"),
        ("code;x\n1.1;1.200\n1.2;3.400\n1.2.1;5.000\n", "decimal", "'1.200'"),
        ("plot area price age\n1.5 2 3\n2.5 4 5\n", "x", "No header was found"),
        ("pupil,1,2,3\nAna,7,4,2\nBob,8,9,4\nCarla,5,6,8\n", "header", "row 1"),
        ('n,x,y\n"Ana",2,5,5\n"Bia",4,6,5\n', "decimal", "5,5 is one number"),
        ("n,x,y\nAna,50.5,1,200\nBo,60.5,2,400\n", "decimal", "1,200 is one number"),
        ("n,x,y\nAna,2,5,5\nBia,4,6\nCy,8,9,5\n", "separator", "row 2 has 4 cells"),
        ("dose,0.5\n1,2\n3,4\n", "header", "row 1"),
        ("0,1\n0.5,2.5\n3.5,4.5\n", "header", "row 1"),
        ("0,1\n275.0,6247\n821.0,10851\n339.0,7374\n", "header", "row 1"),
        ("0,1,2,3\n1,5,3,8\n2,1,9,4\n3,7,2,2\n", "header", "row 1"),
        ("x,y\n1,-2\n2,-3\n4,-3\n3,-4\nTotal,-9\n", "totals", "row 6"),
        ("x,y\n0,0.0002\n20,0.03\n40,0.09\n60,0.27\n\n30,0.1\n", "totals", "row 7"),
        ("x,x,y\n1,8,3\n4,5,7\n", "x", "position"),
        ("size,y\n1,2\n3,4\n", "x", "columns are 'size', 'y'"),
        ("data =\n\n   1.0e+03 *\n\n    2.1040    0.3999\n    1.6000    0.3299\n", "data", "writematrix"),
        ("x y\n   1.0e-04 *\n    2.1040    0.3999\n    1.6000    0.3299\n", "data", "divided by '1.0e-04"),
        ("", "data", "empty"),
        ("x,y\n", "data", "no rows"),
        (b"%PDF-1.7\n", "data", "not a text table"),
        (bytes(range(256)), "data", "Save its table as CSV"),
    ],
)
def test_doubt_and_faults_are_named(text, key, words):
    with pytest.raises(InputError, match=words) as fault:
        column(read(text), "x")
    assert fault.value.key == key


@pytest.mark.parametrize(
    "text",
    [
        "country,2019,2020\nA,1.5,10\nB,2.25,25.5\nC,4,31\nD,7.5,12.5\n",
        "Growth by year\n,GDP,GDP\ncountry,2019,2020\nA,1.5,10\nB,2.25,25.5\nC,4,31\nD,7.5,12.5\n",
        "2019,2020\n" + ROWS,
        "2010,2020\n" + ROWS,
        "2018,2019,2020\n" + "".join(f"{n * 1005},{row}\n" for n, row in enumerate(ROWS.split())),
        "size,2020\n" + ROWS,
    ],
)
def test_a_header_that_is_a_year(text):
    assert column(read(text), 2020) == Y


@pytest.mark.parametrize(
    "text", ["2001,5\n2002,7\n2003,8\n", "a,b\n1900,2000\n950,7000\n3000,850\n", "0,1\n1,3\n2,4\n"]
)
def test_a_first_row_that_only_resembles_a_header_is_data(text):
    assert read(text).rows == 3


@pytest.mark.parametrize(
    "text",
    [
        LABELLED.replace("Bo", "Total"),
        LABELLED.replace("Ana", "Total"),
        LABELLED.replace("Di,7.5", "Total,3.5"),
        LABELLED.replace("Di", "Total Recall"),
        LABELLED.replace("Di", "Max"),
        LABELLED.replace("Cy", "Min").replace("Di", "Max"),
        LABELLED.replace("Cy", "Total").replace("Di", "N"),
        "name,x,y\n" + "".join(f"Total {year},{row}\n" for year, row in enumerate(ROWS.split(), 2020)),
        LABELLED.replace("Di", "Media"),
        LABELLED.replace("Cy", "\nMax"),
        LABELLED.replace("Di", "average"),
        LABELLED.replace("Cy", "Média").replace("Di", "Média alta"),
        LABELLED.replace("Di", "average").replace("Ana", "average"),
        LABELLED.replace("Di", "Total").replace("Bo", "Total"),
        LABELLED.replace("Di", "#4").replace("Ana", "Note 9"),
        LABELLED.replace("Di", "Alien: Romulus"),
    ],
)
def test_a_row_that_only_resembles_a_summary_or_a_note_is_data(text):
    assert column(read(text), "y") == Y


def test_first_values_that_could_be_years_do_not_displace_the_header():
    assert column(read("name,a,b\nAna,2000,2005\nBo,1500,1510\nCy,1700,1650\nDi,2300,2290\n"), "a")[0] == 2000


def test_years_under_the_names_of_groups_are_the_header():
    table = read(LABELLED.replace("name,x,y", ",GDP,Debt\ncountry,2019,2020"))
    assert column(table, 2020) == column(table, "Debt") == Y


@pytest.mark.parametrize("summary", ["Mean,0.02,0.16", "Min,0,0"])
def test_small_or_zero_statistics_are_recognised(summary):
    assert read(f"name,x,y\nA,0,0.31\nB,0.023,0\nC,0.028,0.17\n{summary}\n").rows == 3


@pytest.mark.parametrize(
    "rows",
    [
        "A,6.5,9.5\nB,6.2,9.9\nC,6.8,9.6\nD,6.5,9.1\n",  # the first is the others' mean
        "A,1,1200\nB,5,2789\nC,3,2707\nMin,1,1203\n",
        "A,1,9.3,1\nB,2,6.1,2\nTotal,3,10.1,3\nC,4,11.7,4\n",
    ],
)
def test_a_near_miss_is_no_summary(rows):
    assert read(rows).rows == 4


def test_a_third_of_one_column_s_sum_is_no_total():
    assert read("hours,passed\n" + "".join(f"{hours},no\n" for hours in (1, 2, 2.5, 3, 4, 5.5, 6, 8))).rows == 8


def test_constant_columns_are_no_evidence_of_a_mean():
    assert read("a,b,c\n5,5,0.5\n5,5,0.5\n5,5,0.5\n5,5,-0.5\n5,5,0\n").rows == 5


def test_constant_columns_do_not_make_two_chance_sums_a_total():
    rows = [(37, 1, 1), (30, 1, 0), (27, 0, 1), (33, 0, 0), (22, 0, 0), (23, 0, 0)]
    assert (
        read("age,a,b,c,d,e,f,g\n" + "".join(f"{age},{a},{b},{age % 7},{age % 4},1,1,1\n" for age, a, b in rows)).rows
        == 6
    )


def test_times_that_start_at_zero_are_no_header():
    assert column(read("0,1\n0.1,1.1\n0.2,1.22\n0.3,1.35\n"), 2) == [1, 1.1, 1.22, 1.35]


def test_the_wanted_columns_settle_a_header_of_years_and_the_table():
    assert column(read("1980,2020\n1600,1329\n2400,3690\n", wanted=["2020"]), 2020) == [1329, 3690]
    assert column(read("a,b\n1,2\n3,4\n5,7\n\n" + CLEAN, wanted=["X", "y"]), "x") == X


def test_wanted_names_that_look_like_units_are_the_header():
    assert column(read("My data\nt m\n" + ROWS.replace(",", " "), wanted=["t", "m"]), "m") == Y


def test_unlabelled_sums_of_mixed_signs_are_totals():
    assert read("x,y\n0.16,0.35\n0.92,-0.9\n0.78,-0.8\n0.53,0.75\n2.39,-0.6\n", totals=True).rows == 4


def test_a_chance_sum_in_proportional_columns_is_data():
    assert read("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n").rows == 5


def test_doubling_values_are_not_totals():
    assert read("x,y\n" + "".join(f"{2**n},{3 * 2**n}\n" for n in range(12))).rows == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["área", "Preço (€)", "m²", "T (°C)", "Größe", "año", "µg", "Nº", "é", "×", "–"])
def test_accents_survive(encoding, name):
    assert read(f"{name};y\n1;2\n3;5\n".encode(encoding)).names == (name, "y")


def test_keys_settle_what_the_file_cannot():
    assert read("цена,y\n1,2\n".encode("cp1251"), encoding="cp1251").names == ("цена", "y")
    assert read("x:y\n1:2\n", separator=":").names == read("x\ty\n1\t2\n", separator="tab").names == ("x", "y")
    assert read("10,20\n1,2\n", header=True).names == ("10", "20")
    assert column(read("0,1\n0.5,2.5\n3.5,4.5\n", header=False), 1) == [0, 0.5, 3.5]
    two = "x,y\n1,2\n3,4\n5,7\n\nx,z\n8,2\n9,5\n5,9\n"
    assert (column(read(two, header=1), "x"), column(read(two, header=6), "x")) == ([1, 3, 5], [8, 9, 5])


@pytest.mark.parametrize(
    "options",
    [
        {"encoding": "klingon"},
        {"encoding": "zip"},
        {"encoding": "ascii"},
        {"separator": "ab"},
        {"header": 0},
        {"header": 9},
    ],
)
def test_a_wrong_key_is_blamed(options):
    with pytest.raises(InputError) as fault:
        read("é,y\n1,2\n", **options)
    assert fault.value.key in options


def test_notes_say_what_was_skipped():
    table = read("Title\nx;y\nm;kg\n1,5;2\n2;3\n4;4\nTotal;9\n\nSource: us\n")
    assert table.units == {"x": "m", "y": "kg"}
    assert table.notes == (
        "Read as ASCII text, separated by semicolons.",
        "Row 2 names the columns.",
        "Row 3 gives the units.",
        "Skipped 1 row above the table (row 1).",
        "Skipped 1 row of totals (row 7).",
        "Skipped 1 row below the table (row 9).",
        "Numbers have a decimal comma.",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["é", "“x”", "µg/m³", "€", "±½"])
@pytest.mark.parametrize("rows", [2, 5_000])
def test_a_lone_accent_is_read_wherever_it_stands(encoding, name, rows):
    body = "1,2,a\n" * rows
    assert read_table(f"{name},y,z\n{body}".encode(encoding), "t.csv").names[0] == name
    assert read_table(f"x,y,z\n{body}3,4,{name}".encode(encoding), "t.csv").texts("z")[-1] == name


def test_utf_16_without_its_mark_is_told_what_to_set():
    content = "x,y\n1,2\n3,5\n".encode("utf-16-le")
    with pytest.raises(InputError, match=r"Set `encoding`.*utf-16-le"):
        read_table(content, "t.csv")
    assert list(read_table(content, "t.csv", encoding="utf-16-le").numbers("y")) == [2, 5]


def test_joined_files_keep_a_first_part_in_which_every_row_lacks_a_value():
    table = read("x,y,lag\n1.5,10,\n2.25,25.5,\nx,y,lag\n4,31,2.25\n7.5,12.5,4\n")
    assert (column(table, "x"), column(table, "y")) == (X, Y)


@pytest.mark.parametrize(
    "rows", ["1,0\n3,2\n1,4\n5,6\n", "0,1996\n0,2018\n1,2013\n1,2009\n", "0,33\n0,24\n1,99\n1,16\n"]
)
def test_four_rows_are_too_few_to_suspect_a_sum_or_a_small_code(rows):
    assert len(column(read("x,y\n" + rows), "y")) == 4
