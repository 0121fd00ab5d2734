import io
import json
import zipfile

import pytest

from rulewright import InputError, TooLargeError
from rulewright.importers.documents import MAX_BYTES, MAX_UNPACKED, open_documents


def opened(raw):
    return open_documents("brew", raw if isinstance(raw, bytes) else raw.encode())[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_usual_encoding_and_line_ending_gives_the_same_text(encoding):
    assert opened("Fée\u2019s Hound\r\nDex \u20131".encode(encoding)).text == "Fée's Hound\nDex -1\n"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(("cp1252", name) for name in ("Fée", "Mère", "Señor Ñu", "Bjørn", "Dragão", "Größe Bär", "Lutin à épée")),
        ("cp1251", "Гоблин"),
        ("cp1251", "Орк;Красный дракон"),
        ("cp1250", "Żółw olbrzymi;Wilkołak;Pająk"),
        ("cp1250", "Skřet;Černý rytíř"),
        ("cp1250", "Őrző;Sárkány"),
        ("shift_jis", "ゴブリン"),
        ("shift_jis", "オーク;赤い竜"),
    ],
)
@pytest.mark.parametrize("english_rows", [0, 500])
def test_a_table_in_a_windows_code_page_keeps_its_letters(encoding, names, english_rows):
    text = "Name,AC,HP\n" + "Ogre,11,59\n" * english_rows + "".join(f"{name},13,9\n" for name in names.split(";"))
    assert opened(text.encode(encoding)).text == text


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Skřet"), ("cp1251", "Орк"), ("cp1252", "Skøet")])
def test_letters_that_fit_several_code_pages_are_read_in_the_computers_own(monkeypatch, encoding, name):
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    assert opened(f"{name},13,9".encode(encoding)).text == f"{name},13,9\n"


def test_typeset_signs_ligatures_and_soft_hyphens_become_plain_and_tabs_stay():
    typeset = "\u201c\ufb01re\u201d\t1d6\u22121\u00a0\u00d73 1\u00bd slash\u00ad\ning"
    assert opened(typeset).text == '"fire"\t1d6-1 x3 1 1/2 slashing\n'


def test_text_that_was_decoded_wrongly_once_is_mended():
    assert opened("Fée 1d6\u22121".encode().decode("cp1252")).text == "Fée 1d6-1\n"


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "a \u201cb\u201d, ]", "hp": [1]}',
        '{"name": "a \\u201cb\\u201d, ]", // mine\n "hp": [1,],}',
        '{\u201cname\u201d: "a \\"b\\", ]", "hp": [1]}',
        "/* mine */ {name: 'a \"b\", ]', hp: [+1]}",
        '// mine\n{"name": "a \\"b\\", ]", "hp": [1]}',
        'My monsters\n\n{"name": "a \\"b\\", ]", "hp": [1]}',
        '```json\n{"name": "a \\"b\\", ]", "hp": [1]}\n```',
    ],
)
def test_json_is_read_through_the_usual_slips(text):
    assert opened(text).data == {"name": 'a "b", ]', "hp": [1]}


@pytest.mark.parametrize("text", ['{"a": 1}\n{"a": 2}\n', '{"a": 1,}\n{a: 2}\n'])
def test_one_json_value_a_line_is_a_list(text):
    assert opened(text).data == [{"a": 1}, {"a": 2}]


def test_numbers_and_letters_that_nothing_could_use_are_dropped():
    assert opened(f'{{"a": NaN, "b": 1e999, "c": {"9" * 5000}, "d": "\\ud800"}}').data == {
        **dict.fromkeys("abc"),
        "d": "\ufffd",
    }


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b'\n{"a": 1,\n"b" 2}', "brew, line 3: the JSON is broken"),
        (b'{"a": [1, 2', "cut short"),
        (b"%PDF-1.7", "Copy the stat block"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\x7fELF" + b"\x01" * 300 + b"\0a", "not text"),
        (b" \r\n", "empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(raw, message):
    with pytest.raises(InputError, match=message) as error:
        opened(raw)
    assert str(error.value).startswith("brew")


def packed_zeros():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(MAX_UNPACKED + 1))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "over 20 MB"),
        (lambda: '{"a":' * 100 + "1" + "}" * 100, "nested"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: json.dumps({"a": 1})[:-2] + "[" * 100_000, "nested"),
        (packed_zeros, "unpacks"),
    ],
)
def test_size_nesting_and_unpacked_size_are_limited(make, message):
    with pytest.raises(TooLargeError, match=message) as error:
        opened(make())
    assert "brew" in str(error.value)
