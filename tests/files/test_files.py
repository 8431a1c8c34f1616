import json
import os

import pytest

from quiltsolve import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.files.json_files import parse_json, read_json
from quiltsolve.files.text import MAX_BYTES, read_text
from quiltsolve.files.values import choose, duration, fields, whole_number


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_usual_encoding_gives_the_same_text(tmp_path, encoding):
    (tmp_path / "f").write_bytes("café\r\nb\r".encode(encoding))
    assert read_text(tmp_path / "f") == "café\nb\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\0\0", "not a text file"),
        (b'{"a": 1,\n"b"}', "line 2"),
        (b'{"a": 1, "a": 2}', "'a' twice"),
        (b"[" * 5000, "nested"),
        (b"9" * 5000, "too long"),
        (b"[0x" + b"f" * 5000 + b"]", "too long"),
        (b"{a: 1, a: 2}", "'a' twice"),
        (b" " * (MAX_BYTES + 1), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_json_names_its_cause(tmp_path, content, cause):
    (tmp_path / "f").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_json(tmp_path / "f")


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "f").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space"):
        write_atomically(tmp_path / "f", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("f", "old")]


def test_writing_keeps_links_and_permissions(tmp_path):
    (tmp_path / "f").write_text("old")
    (tmp_path / "f").chmod(0o640)
    (tmp_path / "link").symlink_to("f")
    write_atomically(tmp_path / "link", "new")
    assert (tmp_path / "f").read_text() == "new" and (tmp_path / "f").stat().st_mode & 0o777 == 0o640


def test_names_forgive_case_and_separators_and_suggest():
    assert choose(" Magic_Rows", ["magic-rows"], "goal") == "magic-rows"
    assert fields({"To Move": 1}, "it", ["to_move"]) == {"to_move": 1}
    with pytest.raises(InputError, match="did you mean 'magic-rows'"):
        choose("magic-rws", ["magic-rows"], "goal")


@pytest.mark.parametrize("value", [7, 7.0, "7", " 7 ", "7.0"])
def test_whole_numbers_as_people_write_them(value):
    assert whole_number(value, "it", 0, 9) == 7


@pytest.mark.parametrize(
    "value", [True, None, 7.5, "7,0", "1.000", float("nan"), float("inf"), 10, -1, [7], [10**5000]]
)
def test_what_is_no_whole_number_in_range(value):
    with pytest.raises(InputError):
        whole_number(value, "it", 0, 9)


@pytest.mark.parametrize("value", [0, -1, float("nan"), float("inf"), 10**400, "1", True])
def test_what_is_no_duration(value):
    with pytest.raises(InputError):
        duration(value, "it")


def test_json_pasted_with_its_markdown_fence():
    assert parse_json('```json\n{"a": 1}\n```\n', "it") == {"a": 1}


def test_json_as_people_type_it():
    typed = 'My game\n// from Tuesday\n{"a": [1, 2,], "b": "x,]",\n}'
    assert parse_json(typed, "it") == {"a": [1, 2], "b": "x,]"}
    with pytest.raises(InputError, match="line 3"):
        parse_json('My game\n\n{"a": [1,,]}', "it")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text", ["x\u00b7.#\n", "\u00b7#\u00b7\n" * 9, ".........\n" * 9, "gr\u00fcn1 rot2\n"]
)
def test_boards_have_no_words_to_tell_their_encoding_by(tmp_path, text, encoding):
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "f") == text


def test_a_title_in_another_code_page_does_not_cost_the_file(tmp_path):
    (tmp_path / "f").write_bytes('Fran\u00e7ois\n{"a": 1}'.encode("mac_roman"))
    assert read_json(tmp_path / "f") == {"a": 1}


def test_whatever_json_writes_reads_back():
    value = {"a": ["\U0001f600", "\u2028", "\\", 1e22, -0.5, 10**30, None, True], "": {}}
    for ascii_only in (True, False):
        assert parse_json(json.dumps(value, ensure_ascii=ascii_only), "it") == value
