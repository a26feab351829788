from concurrent.futures import ThreadPoolExecutor

import pytest

from clinsift.errors import InputError
from clinsift.output_directory import replace_directory


def write_report(target, text, error=None):
    with replace_directory(target) as staging_directory:
        (staging_directory / "index.html").write_text(text)
        if error:
            raise error


def test_a_finished_directory_replaces_the_previous_one(tmp_path):
    write_report(tmp_path / "run", "old")
    write_report(tmp_path / "run", "new")
    assert (tmp_path / "run" / "index.html").read_text() == "new"
    assert [path.name for path in tmp_path.iterdir()] == ["run"]


@pytest.mark.parametrize("error", [KeyboardInterrupt, RuntimeError])
def test_a_failure_keeps_the_previous_directory(tmp_path, error):
    write_report(tmp_path / "run", "old")
    with pytest.raises(error):
        write_report(tmp_path / "run", "new", error)
    assert (tmp_path / "run" / "index.html").read_text() == "old"
    assert [path.name for path in tmp_path.iterdir()] == ["run"]


def test_a_directory_without_a_manifest_is_not_replaced(tmp_path):
    (tmp_path / "thesis.docx").write_text("years of work")
    with pytest.raises(InputError, match="not made by clinsift"):
        write_report(tmp_path, "new")
    assert (tmp_path / "thesis.docx").exists()


def test_a_file_added_to_a_run_is_never_lost(tmp_path):
    write_report(tmp_path / "run", "old")
    (tmp_path / "run" / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"holds notes\.txt"):
        write_report(tmp_path / "run", "new")


def test_a_file_edited_in_a_run_is_never_lost(tmp_path):
    write_report(tmp_path / "run", "old")
    (tmp_path / "run" / "index.html").write_text("my edits")
    with pytest.raises(InputError, match=r"holds index\.html"):
        write_report(tmp_path / "run", "new")


def test_the_working_directory_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="working directory"):
        write_report(tmp_path, "new")


def test_a_report_left_in_the_backup_by_a_killed_process_is_restored(tmp_path):
    write_report(tmp_path / "run", "old")
    temporary_directory = tmp_path / ".run.clinsift-999999999-x"
    temporary_directory.mkdir()
    (tmp_path / "run").rename(temporary_directory / "old")
    with pytest.raises(RuntimeError):
        write_report(tmp_path / "run", "new", RuntimeError)
    assert (tmp_path / "run" / "index.html").read_text() == "old"
    assert not temporary_directory.exists()


def test_writers_that_race_for_one_directory_all_finish_and_leave_it_consistent(tmp_path):
    def write_files(writer_index):
        with replace_directory(tmp_path / "run") as staging_directory:
            for name in "abcde":
                (staging_directory / name).write_text(str(writer_index))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write_files, range(100)))
    assert len({(tmp_path / "run" / name).read_text() for name in "abcde"}) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
