import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from project import write

import tutor
from tutor import language
from tutor.reading import layout, source, table

CLEAN = "width,height,kind\n1.5,-2,a\n1250.25,4,b\n3,0.5,a\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
NAMED = "name," + CLEAN.strip().replace("\n", "\nSample 17,")
EXPECTED = [[1.5, -2], [1250.25, 4], [3, 0.5]], [-1, 1, -1]


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: tutor.read_dataset(
        write(tmp_path / "data.csv", content), **options
    )


@pytest.fixture(params=["as a small file", "as a large file"])
def either_size(request, monkeypatch):
    if "large" in request.param:
        monkeypatch.setattr(source, "LARGE_FILE", 0)


def lists(data):
    X, y = data
    return X.tolist(), y.tolist()


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


FORMS = {
    "clean": CLEAN,
    "no header": CLEAN.partition("\n")[2].strip(),
    "semicolons and decimal commas": GERMAN,
    "german ordinals": "Nr;" + GERMAN.strip().replace("\n", "\n1.;"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs, doubled here and there": CLEAN.replace(",", "\t").replace("\t4", "\t\t4"),
    "tabs around names with numbers": NAMED.replace(",", "\t"),
    "a tab after some rows": CLEAN.replace(",", "\t")
    .replace("b\n", "b\t\n")
    .replace("kind", "kind\tmy notes"),
    "runs of spaces": "  " + CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "spaces after commas": CLEAN.replace(",", ", "),
    "a title, and no header": "My fine data\n" + CLEAN.partition("\n")[2].replace(",", ", "),
    "a title with numbers": "Lab 3,2024\n" + CLEAN,
    "title": "Shapes, 2024\n\n" + CLEAN,
    "padded title": "Shapes,,\nRows,3,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "comments": "# width, 2, 3, 4\n// it's \"so\n" + CLEAN.replace("b\n", "b\n# 9,9,b\n"),
    "header as a comment": "# " + CLEAN,
    "codes like comments": "order," + CLEAN.strip().replace("\n", "\n#7,"),
    "codes like comments, and a title": "Orders\norder," + CLEAN.strip().replace("\n", "\n#7,"),
    "ids headed #": "#,width,height,kind\n\n1,1.5,-2,a\n2,1250.25,4,b\n3,3,0.5,a",
    "footer": CLEAN + "Source: a ruler\n",
    "a footer of prose": CLEAN + "\nMeasured by Ann, Bo, Cy, Di and Ed, in 2024\n",
    "spaces and a footer": CLEAN.replace(",", " ") + "Measured with a ruler last week\n",
    "a header cell of two lines": CLEAN.replace("width", '"width\n(mm)"'),
    "thousands": CLEAN.replace("1250.25", '"1,250.25"'),
    "german thousands": GERMAN.replace("1250", "1.250"),
    "typeset minus": CLEAN.replace("-2", "−2"),
    "a dash for a minus": CLEAN.replace("-2", "–2"),
    "bracketed minus": CLEAN.replace("-2", "(2)"),
    "full-width digits": CLEAN.replace("4", "４"),
    "letter case": CLEAN.replace("0.5,a", "0.5,A"),
    "number labels": CLEAN.replace("-2,a", "-2,0").replace(",b", ",1").replace(",a", ",0.0"),
    "numbered header": CLEAN.replace("width,height,kind", "0,1,2"),
    "r row names": '"width" "height" "kind"\n"1" 1.5 -2 "a"\n"4" 1250.25 4 "b"\n"9" 3 0.5 "a"',
    "index with gaps": ",width,height,kind\n0,1.5,-2,a\n2,1250.25,4,b\n7,3,0.5,a",
    "ids": "ID,width,height,kind\n103,1.5,-2,a\n101,1250.25,4,b\n102,3,0.5,a",
    "a row commented out": "ID,width,height,kind\n1,1.5,-2,a\n#2,9,9,a\n3,1250.25,4,b\n4,3,0.5,a",
    "separators after the data only": CLEAN.replace("\n", ",\n").replace("kind,", "kind"),
    "a label without a header cell": CLEAN.replace("kind", ""),
    "the header twice": CLEAN + "width,height,kind\n",
    "a comment with an open quote": CLEAN.replace("b\n", 'b\n# 1,2,3,"4\n'),
    "full-width spaces": CLEAN.replace(",", "\u3000"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, form, either_size):
    assert lists(read(FORMS[form])) == EXPECTED
    if "header" not in form:
        assert lists(read(FORMS[form], label="kind", features=["width", "height"])) == EXPECTED


def test_lines_are_counted_past_a_cell_of_several_lines(read):
    data = read('Title\nname,x,kind\n"two\nlines",1,a\n# aside\n\nn,2,b\nm,?,b\n')
    assert (data.lines, data.header_line) == ([3, 7], 2)
    assert data.rows_left_out == {
        "above the table": [1],
        "a comment": [5],
        "a value is missing": [8],
    }


def test_a_file_large_enough_to_be_read_on_several_cores_keeps_its_lines(read):
    half = "1.25,2.5,3.75,4.125,a\n5.25,6.5,7.75,8.125,b\n" * 70_000
    data = read(f"Title\np,q,r,s,kind\n{half}\n1,?,3,4,a\n{half}The end\n")
    assert (len(data.X), data.lines[-1]) == (280_000, 280_004)
    assert data.rows_left_out == {
        "above the table": [1],
        "a value is missing": [140_004],
        "a note": [280_005],
    }


def test_a_power_is_not_read_as_more_digits(read):
    assert read(CLEAN + "10²,1,a\n").rows_left_out == {"width is not a number": [5]}


def test_decimal_commas_typed_into_a_workbook_are_not_read_as_thousands(tmp_path):
    rows = [[1.234, "2,5", "a"], [2.345, "4,125", "b"]]
    with pytest.raises(ValueError, match="mixes decimal"):
        tutor.read_dataset(workbook(tmp_path / "a.xlsx", rows))
    with pytest.raises(ValueError, match="mixes decimal"):
        tutor.read_dataset(workbook(tmp_path / "b.xlsx", [["1,5", 0.5, "a"], [2, 0.25, "b"]]))
    assert tutor.read_dataset(tmp_path / "a.xlsx", features=[1]).X.tolist() == [[1.234], [2.345]]


@pytest.mark.parametrize(
    ("encoding", "heading", "classes"),
    [
        ("cp932", "種類", ("縦長", "横長")),
        ("cp1252", "qualité", ("très bon", "médiocre")),
        ("utf-8", "é", ("猫", "犬")),
    ],
)
def test_names_survive_their_encoding(read, encoding, heading, classes):
    data = read(f"x,y,{heading}\n1,2,{classes[0]}\n2,1,{classes[1]}\n".encode(encoding))
    assert read((f"x,y,{heading}\n" + "1.5,2,0\n2,1,1\n" * 300).encode(encoding)).label == heading
    assert (data.label, data.classes) == (heading, classes)


def test_thousands_between_no_break_spaces_do_not_hide_the_language(read):
    rows = [f"{i};{i + 3}\xa0{7 * i + 100},5;{['refusé', 'accepté'][i % 2]}\n" for i in range(60)]
    data = read(("Âge;Revenu (€);Décision\n" + "".join(rows)).encode("cp1252"), features=[2])
    assert (data.label, data.classes, data.X[0, 0]) == ("Décision", ("refusé", "accepté"), 3100.5)


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path):
    rows = [["Shapes"], [], [None, "width", "height", "kind"]]
    rows += [[None, *x, "ab"[y > 0]] for x, y in zip(*EXPECTED, strict=True)]
    data = tutor.read_dataset(workbook(tmp_path / "a.xlsx", [["Read me"]], rows))
    assert (lists(data), data.lines, data.features) == (EXPECTED, [4, 5, 6], ["width", "height"])
    typed = [[str(cell or "") for cell in row] for row in rows]
    assert (
        lists(tutor.read_dataset(workbook(tmp_path / "c.xlsx", [["Note"]] * 9, typed))) == EXPECTED
    )
    with pytest.raises(ValueError, match="several sheets"):
        tutor.read_dataset(workbook(tmp_path / "b.xlsx", rows, rows))


@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9)] * 2), min_size=2, max_size=6),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), ("\t", "."), ("  ", ".")]),
)
def test_numbers_come_back_exactly_or_are_refused_as_ambiguous(tmp_path_factory, rows, style):
    separator, mark = style
    lines = [
        separator.join([*(repr(v).replace(".", mark) for v in row), "ab"[i % 2]])
        for i, row in enumerate(rows)
    ]
    path = write(tmp_path_factory.getbasetemp() / "numbers.csv", "\n".join(lines))
    try:
        assert tutor.read_dataset(path).X.tolist() == list(map(list, rows))
    except ValueError as error:
        assert "--decimal" in str(error)


def test_every_row_and_column_is_accounted_for(read):
    data = read(
        "Birds\nId,Species,island,mass,bill\n1,b,x,1,2\n2,a,x,NA,2\n3,c,y,3,4\n"
        "4,,y,5,6\n5,a,y,7,8\n6,a,y,9,8cm\n",
        label="species",
        classes=["a", "B"],
    )
    assert (lists(data), data.lines) == (([[1, 2], [7, 8]], [1, -1]), [3, 7])
    assert data.columns_left_out == {"row numbers or ids": ["Id"], "not numbers": ["island"]}
    assert data.rows_left_out == {
        "above the table": [1],
        "a value is missing": [4],
        "another class": [5],
        "no label": [6],
        "bill is not a number": [8],
    }
    assert "1 row (bill is not a number): line 8" in repr(data)


def test_columns_are_chosen_by_name_or_by_number(read):
    assert lists(read(CLEAN, label=3, features=["HEIGHT", "1"]))[0][0] == [-2, 1.5]


@pytest.mark.parametrize(
    ("first", "second", "negative"),
    [("R", "M", "R"), ("yes", "no", "no"), ("10", "9", "9"), ("+", "-", "-"), ("EU", "NA", "EU")],
)
def test_which_class_is_negative(read, first, second, negative):
    assert read(f"5,7,{first}\n3,4,{second}\n").classes[0] == negative


def test_an_ambiguous_mark_is_asked_about_and_can_be_given(read):
    text = "1,250\t3\ta\n2,500\t4\tb\n"
    with pytest.raises(ValueError, match="1,250 could be"):
        read(text)
    assert [read(text, decimal=mark).X[0, 0] for mark in ",."] == [1.25, 1250]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        ("\n<!DOCTYPE html>\n<p>1,2,3", {}, "web page"),
        ('[{"a": 1, "b": 2}]', {}, "JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "neither text"),
        (b"PK\x03\x04broken", {}, "not a readable .xlsx"),
        ("-1\n+1 1:0.5 3:1E-3\n-1 2:1 # last\n", {}, "LIBSVM"),
        ("@attribute a real\n@data\n% sparse\n{0 1, 2 b}\n", {}, "sparse ARFF"),
        ("sky,walk\nclear,yes\ngrey,no\nclear,no\n", {}, "words, not numbers. Add --one-hot"),
        ("a,b,c\n", {}, "no rows of data"),
        (CLEAN + "1,2,c\n", {}, r"3 classes: a \(2\), b \(1\), c \(1\). Choose two with --classes"),
        ("1,2,a\n3,4,a\n", {}, "1 class"),
        (CLEAN + "1,5,2,a\n", {}, "Line 5 has 4 cells"),
        (CLEAN + '1,2,"a\n3,4,b\n5,6,a\n', {}, "Line 5 .* never closed"),
        ("1.5;2;a\n2,5;3;b\n", {}, "mixes decimal points"),
        (CLEAN, {"label": "colour"}, "no column 'colour'.*1 width, 2 height, 3 kind"),
        (CLEAN, {"classes": ["a", "z"]}, "no class 'z'"),
        (CLEAN, {"label": 3, "features": ["kind"]}, "both the label and a feature"),
        ("x,x,k\n1,2,a\n3,4,b\n", {"features": ["x"]}, "Choose by number"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_cause(read, content, options, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        read(content, **options)
    assert "data.csv" in str(caught.value) and "\n" not in str(caught.value)


@pytest.mark.parametrize("limit", ["LARGEST_FILE", "MOST_CELLS", "MOST_COLUMNS"])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(source if limit == "LARGEST_FILE" else table, limit, 2)
    with pytest.raises(ValueError, match="over the limit"):
        read(CLEAN)


def test_the_printout_is_translated_and_the_keys_are_not(read, monkeypatch):
    words = {"{column} is not a number": "{column} は数ではない", "Left out": "除外"}
    monkeypatch.setattr(language.catalogue, "gettext", lambda text: words.get(text, text))
    data = read(CLEAN.replace("width", "{w}") + "8cm,1,a\n")
    assert data.rows_left_out == {"{w} is not a number": [5]}
    assert repr(data).splitlines()[-1].split(maxsplit=1) == [
        "除外",
        "1 row ({w} は数ではない): line 5",
    ]


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def test_the_emptiest_columns_are_left_out_rather_than_most_rows(read):
    rng = np.random.default_rng(0)
    cells = rng.normal(size=(300, 8)).round(2).astype(object)
    cells[rng.random(cells.shape) < [0, 0.05, 0.1, 0.35, 0.35, 0.55, 0.7, 0.8]] = "?"
    data = read(lines([*row, i % 2] for i, row in enumerate(cells)))
    assert len(data.X) >= 150 and data.features[:3] == ["column 1", "column 2", "column 3"]
    assert {"column 6", "column 7", "column 8"} <= set(data.columns_left_out["often missing"])


def test_a_column_that_one_class_lacks_is_left_out(read):
    data = read(lines([i % 4, "NA" if i > 7 else i / 2, "ab"[i > 7]] for i in range(10)))
    assert (len(data.X), data.columns_left_out) == (10, {"often missing": ["column 2"]})


def test_a_column_of_codes_is_left_out_and_its_rows_are_not(read):
    data = read("size,ticket,kind\n1,310,a\n2,A/5,a\n3,PC 17,b\n4,99,a\n5,12,b\n")
    assert (len(data.X), data.columns_left_out) == (5, {"not numbers": ["ticket"]})


@pytest.mark.parametrize(
    "heading", ["User ID", "PassengerId", "row.names", "patient_id", "No.", "Case", "学籍番号"]
)
def test_a_column_named_as_ids_is_no_feature(read, heading):
    body = lines([i % 3, 7 * i + 3, int(i > 2)] for i in range(6))
    assert read(f"hours,{heading},passed\n{body}").features == ["hours"]


@pytest.mark.parametrize(
    ("values", "is_id"),
    [
        ([1, 2, 3, 4, 5, 6], True),
        ([1, 2, 3, 5, 6, 9], True),
        ([5001, 5004, 5009, 5020, 5021, 5030], True),
        ([842302, 84300903, 843786, 8510426, 91544001, 92751], True),
        ([1, 3, 6, 10, 12, 17], False),
        ([52117, 23480, 88012, 61533, 30007, 45999], False),
    ],
)
def test_ids_are_known_without_a_header(read, values, is_id):
    data = read(lines([value, i % 2 + 0.5, int(i > 2)] for i, value in enumerate(values)))
    assert ("column 1" not in data.features) == is_id


@pytest.mark.parametrize("heading", ["width", "acid", "humidity"])
def test_a_heading_that_merely_holds_the_letters_id_is_a_feature(read, heading):
    assert read(f"{heading},v,k\n3,1,a\n9,2,b\n4,7,a\n5,5,b\n").features == [heading, "v"]


def test_the_only_feature_may_count_up(read):
    assert read(lines([hours, int(hours > 12)] for hours in range(1, 25))).X.shape == (24, 1)


def test_the_one_column_of_two_values_is_the_label(read):
    data = read("kind,a,b\nx,1.5,0.25\ny,2,0.5\ny,3,0.75\n")
    assert (data.label, data.features) == ("kind", ["a", "b"])
    assert "no other column fits" in repr(data)


def test_where_the_label_is_open_the_likely_one_is_named(read):
    with pytest.raises(ValueError, match="likely label is Survived: try --label 2"):
        read("sex,Survived,fare\nm,0,7.5\nf,1,9\nm,1,8\nf,0,3\n")


ARFF = """% Pebbles, 2, 3, and Ann's notes
@RELATION 'small pebbles'

@ATTRIBUTE 'long side' NUMERIC % in mm
@attribute\theight real
@attribute kind {a, 'b, or so'}
@DATA
% 3 rows
1.5,-2,a % chipped
1250.25,4,'b, or so'
% 1,2,3,4,5
3,0.5,a
%
"""


def test_arff_has_its_names_in_the_preamble_and_comments_anywhere(read):
    data = read(ARFF)
    assert (lists(data), data.features) == (EXPECTED, ["long side", "height"])
    assert (data.lines, data.rows_left_out) == ([9, 10, 12], {"a comment": [1, 8, 11, 13]})


def test_words_become_a_column_each(read):
    text = "sky,wind,walk\nclear,3,yes\ngrey,1,no\nClear,2,no\n?,2,no\n"
    data = read(text, one_hot=True)
    assert data.features == ["sky=clear", "sky=grey", "wind"]
    assert data.X.tolist() == [[1, 0, 3], [0, 1, 1], [1, 0, 2]]


def test_one_class_against_the_rest(read):
    text = "1,5,a\n7,2,b\n3,3,c\n2,2,NA\n"
    assert read(text, classes=["b", "rest"]).y.tolist() == [1, -1, 1]
    assert read(text, classes=["rest", "b"]).y.tolist() == [-1, 1, -1]


def test_columns_are_chosen_by_range_and_ignored_by_name(read):
    text = "a,b,c,d,k\n1,2,3,4,x\n5,6,7,9,y\n"
    assert read(text, features="2-4").features == ["b", "c", "d"]
    assert read(text, ignore=["A", "3-4"]).features == ["b"]


def test_a_guessed_encoding_is_named_and_another_can_be_given(read):
    content = "横の長さ,縦の長さ,分類\n3,1,横長\n1,3,縦長\n".encode("euc-jp")
    assert read(content).classes == read(content, encoding="euc-jp").classes == ("横長", "縦長")
    assert "Read as EUC-JP" in repr(read(content))
    for encoding in ("utf-8", "nonsense"):
        with pytest.raises(ValueError, match=f"cannot be read as {encoding}"):
            read(content, encoding=encoding)


def test_an_encoding_that_shows_only_late_is_found(read):
    text = "x,y,kind\n" + "1.5,2,ok\n" * 2000 + "3,4,不良品\n" * 3
    assert read(text.encode("cp932")).classes == ("ok", "不良品")


def test_older_and_open_workbooks_read_alike(tmp_path):
    rows = [["width", "height", "kind"], [1.5, -2, "a"], [1250.25, 4, "b"], [3, 0.5, "a"]]
    pd.DataFrame(rows).to_excel(tmp_path / "a.ods", header=False, index=False)
    book = xlwt.Workbook()
    sheet = book.add_sheet("Shapes")
    for (i, j), cell in np.ndenumerate(np.array(rows, dtype=object)):
        sheet.write(i, j, cell)
    book.save(tmp_path / "a.xls")
    for name in ("a.ods", "a.xls"):
        assert lists(tutor.read_dataset(tmp_path / name)) == EXPECTED


def test_csv_pasted_into_one_column_is_named(tmp_path):
    with pytest.raises(ValueError, match="column A"):
        tutor.read_dataset(workbook(tmp_path / "a.xlsx", [[line] for line in CLEAN.split()]))


ODD_LINES = [
    *("", ",,,", "# a,1,2,b", "name,x,y,kind", "A note", "n,?,1,a", "n,1,2", "n,8cm,1,a"),
    *("n,１,2,a", "n,1,2,ａ", '"two\nlines",1,2,a', "n,1,2,a,", "n,1,2,a,b", 'n,1,2,"a'),
]


@pytest.mark.parametrize("odd", [None, *ODD_LINES])
@pytest.mark.parametrize("place", [2, 12, 20])
def test_an_odd_line_reads_alike_in_the_sample_and_past_it(read, monkeypatch, odd, place):
    rows = ["Shapes", "name,x,y,kind", *(f"n{i},{i / 4},{i % 5},{'ab'[i % 2]}" for i in range(18))]
    rows[place:place] = [] if odd is None else [odd]

    def outcome():
        try:
            data = read("\n".join(rows) + "\n\n")
        except ValueError as error:
            return str(error)
        return lists(data), data.lines, data.rows_left_out, data.columns_left_out

    expected = outcome()
    monkeypatch.setattr(layout, "SAMPLE", 10)
    assert outcome() == expected


LONG = "x,y,kind\n" + "1.5,2,ok\n2.5,1,bad\n" * 200


@pytest.mark.parametrize(
    ("content", "is_left_alone"),
    [
        (LONG, True),
        ("# savetxt\n\n# 1,2,3,4,5\n" + LONG, True),
        (LONG.replace("bad", "不良").encode("utf-8-sig"), True),
        ('# 1,"2\n' + LONG, False),
        (LONG + "# the end, at last, of it all\n", False),
        (LONG.replace("x", "Größe") + "−3,4,ok\n", False),
        (LONG + "Source: Smith, Jones, Lee, Kim, and others\n" + LONG[9:], True),
        (LONG + "1,2,ok,,,\n", True),
        (LONG + "３,4,ok\n", False),
        (LONG.replace("bad", "不良").encode("cp932"), False),
        ("@attribute a real\n" * 2 + "@attribute b {ok,bad}\n" + "%\n" * 400 + LONG[9:], False),
    ],
)
def test_a_large_file_is_read_where_it_lies_only_if_that_changes_nothing(
    tmp_path, monkeypatch, content, is_left_alone
):
    path = write(tmp_path / "data.csv", content)
    small = tutor.read_dataset(path)
    monkeypatch.setattr(source, "LARGE_FILE", 0)
    large = tutor.read_dataset(path)
    assert (lists(large), large.lines, repr(large)) == (lists(small), small.lines, repr(small))
    assert (source.opened(path, None).path is not None) == is_left_alone


@given(st.data())
def test_habits_of_typing_combine(tmp_path_factory, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    separator, mark = one_of(
        (",", "."), (", ", "."), (";", ","), ("\t", ","), ("|", "."), (" ", ","), ("   ", ".")
    )
    labels = one_of(("a", "b"), ("0", "1"), ("+", "-"), ("猫", "犬"), ("TRUE", "FALSE"))
    X = (
        np.random.default_rng(one_of(0, 1, 2))
        .normal(0, 30, (one_of(6, 150), one_of(1, 4)))
        .round(2)
    )
    rows = [[*(str(v).replace(".", mark) for v in x), labels[i % 2]] for i, x in enumerate(X)]
    end = one_of("", separator)
    text = [separator.join(row) + end for row in rows]
    text.insert(one_of(0, 3, len(text)), one_of("", "  ", "# 1, 2; 3 | 4", "% it's \"so"))
    text[:0] = one_of([], [separator.join([*"pqrs"[: X.shape[1]], "kind"])])
    text[:0] = one_of([], ["Measurements"], ["Results of the second study, in spring", ""])
    text += one_of([], ["Source: a ruler"], ["", "Made up by me, for the class, last term"])
    content = one_of("\n", "\r\n").join(text).encode(one_of("utf-8", "utf-8-sig", "utf-16"))
    path = write(tmp_path_factory.getbasetemp() / "typed.csv", content)
    assert tutor.read_dataset(path).X.tolist() == X.tolist()


@pytest.mark.parametrize("separator", ", ")
def test_a_quote_left_open_above_the_table_is_named(read, separator):
    with pytest.raises(ValueError, match=r"Line 1 .* never closed"):
        read('"My data\n' + CLEAN.replace(",", separator))


def test_lines_are_counted_past_a_title_of_two_lines(read):
    assert read('Shapes, "as\nmeasured"\n' + CLEAN).lines == [4, 5, 6]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("cell", ["12 Jan 2024", "iPhone 13 Pro", "170 cm"])
@pytest.mark.parametrize(("header", "labels"), [([], "ab"), ([["x", "text", "kind"]], "01")])
def test_spaces_around_a_number_in_a_cell_do_not_split_it(read, separator, cell, header, labels):
    rows = [[x, cell, labels[x % 2]] for x in (5, 8, 3)]
    assert read(lines(header + rows, separator)).X.tolist() == [[5], [8], [3]]


@pytest.mark.parametrize("classes", [("none", "mild"), ("-", "+"), ("-", "1")])
def test_a_class_that_looks_like_a_gap_may_fill_the_top_of_the_file(read, classes):
    data = read(lines([i / 4, i % 2, classes[i >= 110]] for i in range(220)))
    assert (data.label, set(data.classes), len(data.X)) == ("column 3", set(classes), 220)


@pytest.mark.parametrize(("late", "value"), [("0,5", 0.5), ("0.5", 0.5), ("1,125", None)])
def test_a_decimal_mark_may_first_show_far_down(read, either_size, late, value):
    text = "dose;kind\n" + "0;control\n" * 400 + f"{late};treated\n"
    if value is None:
        with pytest.raises(ValueError, match="1,125 could be"):
            read(text)
    else:
        assert read(text).X[-1].tolist() == [value]


def test_a_workbook_has_no_comments(tmp_path):
    rows = [["% fat", "kind"], [1.5, "a"], [2.5, "b"]]
    named = [[name, *row] for name, row in zip(["name", "#1", "Bo"], rows, strict=True)]
    for sheet in rows, named:
        data = tutor.read_dataset(workbook(tmp_path / "a.xlsx", sheet))
        assert (data.features, data.lines) == (["% fat"], [2, 3])


def test_a_cell_of_several_lines_may_hold_many_commas(read):
    text = 'x,said,kind\n1,"Fine.\nI liked maths, art, music, and lunch",a\n2,No,b\n'
    assert read(text).lines == [2, 4]


@pytest.mark.parametrize("header", ["y,x1,x2\n", ""])
def test_a_first_row_with_a_bad_cell_is_still_a_row(read, header):
    data = read(header + "0,<0.1,7.25\n1,0.5,3.5\n0,0.25,2.5\n1,2,1.5\n", label=1)
    assert (len(data.X), data.rows_in_file, data.header_line) == (3, 4, 1 if header else None)


def test_a_first_row_with_a_word_or_too_many_cells_is_no_header_or_title(read):
    data = read("y,x1,x2\n0,low,7.25\n1,0.5,3.5\n0,0.25,2.5\n1,2,1.5\n")
    assert (data.features, data.rows_left_out) == (["x1", "x2"], {"x1 is not a number": [2]})
    with pytest.raises(ValueError, match="Line 2 has 5 cells"):
        read(CLEAN.replace("kind\n", "kind\n1,5,2,5,a\n"))


@pytest.mark.parametrize("header", ["Student,1,2,Pass", "Country,2019,2020,Status"])
def test_headings_may_be_numbers(read, header):
    data = read(header + "\n" + lines([f"s{i}", i % 2, i % 3, "ab"[i > 3]] for i in range(8)))
    assert [*data.features, data.label] == header.split(",")[1:]


def test_a_header_that_begins_like_a_comment_need_not_touch_the_data(read):
    data = read("Milk\n% fat,mass,kind\n\n1.5,2,a\n2.5,1,b\n")
    assert (data.features, data.header_line) == (["% fat", "mass"], 2)
