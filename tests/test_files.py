import pytest

from gdviz import limits
from gdviz.errors import InputError
from gdviz.files import read_input, whole


def test_an_interrupted_write_keeps_the_previous_file_and_leaves_no_other(tmp_path):
    path = tmp_path / "clip0.03.mp4"
    path.write_text("previous")
    with pytest.raises(KeyboardInterrupt), whole(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "previous")]


def test_an_input_that_is_missing_a_folder_or_too_large_is_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for name, message in (("absent.csv", "Cannot read"), (".", "not a file"), ("large.csv", "limit")):
        with pytest.raises(InputError, match=message) as caught:
            read_input(tmp_path / name, "data")
        assert caught.value.key == "data"
