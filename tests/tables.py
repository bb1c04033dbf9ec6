"""One small table, and ways to write and compare tables."""

import openpyxl

CLEAN = "width,height,kind\n1.5,-2,a\n1250.25,4,b\n3,0.5,a\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
NAMED = "name," + CLEAN.strip().replace("\n", "\nSample 17,")
EXPECTED = [[1.5, -2], [1250.25, 4], [3, 0.5]], [-1, 1, -1]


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


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
