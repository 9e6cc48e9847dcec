"""Saving over a file changes what it holds, and nothing else."""

import os
import shutil
import stat
import struct
import sys

import pytest

import hcteach as hc
from hcteach.files import replacing

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "keys.html"
    path.write_text("old")
    return path


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def save(path):
    with replacing(path) as scratch:
        scratch.write_text("new")


def test_the_scratch_file_lies_beside_its_target_and_has_its_ending(old):
    with replacing(old) as scratch:
        scratch.write_text("new")
        assert (scratch.parent, scratch.suffix) == (old.parent, ".html")
        assert old.read_text() == "old"
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755, 0o444], ids=oct)
def test_a_file_keeps_its_permissions_and_is_never_more_open_meanwhile(old, mode):
    old.chmod(mode)
    with replacing(old) as scratch:
        scratch.write_text("new")
        assert mode_of(scratch) & 0o077 & ~mode == 0
    assert (old.read_text(), mode_of(old)) == ("new", mode)


@posix
@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o002, 0o664), (0o077, 0o600)])
def test_a_new_file_gets_the_usual_permissions(tmp_path, umask, mode):
    before = os.umask(umask)
    try:
        save(tmp_path / "a.txt")
    finally:
        os.umask(before)
    assert mode_of(tmp_path / "a.txt") == mode


@posix
def test_a_file_keeps_its_owner_and_its_group(old):
    is_root = os.getuid() == 0
    groups = {4321} if is_root else set(os.getgroups()) - {old.stat().st_gid}
    if not groups:
        pytest.skip("This user belongs to one group only.")
    owner = (1234 if is_root else os.getuid(), min(groups))
    os.chown(old, *owner)
    save(old)
    assert (old.stat().st_uid, old.stat().st_gid) == owner


@pytest.mark.skipif(sys.platform != "linux", reason="The list is in Linux's own format.")
def test_a_file_keeps_its_access_list(old):
    # As `setfacl -m u:1234:r` on a private file: owner, that user, group, mask and others.
    entries = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(old, "system.posix_acl_access", access)
    except OSError:
        pytest.skip("This disk has no access lists.")
    save(old)
    assert os.getxattr(old, "system.posix_acl_access") == access


def test_a_saved_file_has_a_new_date(old):
    os.utime(old, (10**9, 10**9))
    save(old)
    assert old.stat().st_mtime > 10**9


def test_a_disk_that_refuses_permissions_still_takes_the_file(old, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "chmod", refuse)
    monkeypatch.setattr(os, "chown", refuse, raising=False)
    save(old)
    assert old.read_text() == "new"


@posix
def test_a_link_stays_a_link(old):
    link = old.with_name("link.html")
    link.symlink_to(old)
    save(link)
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_folder_in_the_way_is_reported_and_nothing_is_left(tmp_path):
    (tmp_path / "a.txt").mkdir()
    with pytest.raises(hc.InputError, match=r"Cannot write .*a\.txt"):
        save(tmp_path / "a.txt")
    assert list(tmp_path.rglob("*")) == [tmp_path / "a.txt"]


@posix
@pytest.mark.parametrize(
    "kind",
    ["html", "png", "svg", "gif", "pdf", "md", "tex", pytest.param("mp4", marks=needs_ffmpeg)],
)
def test_every_export_keeps_the_permissions(tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    path.touch(0o600)
    hc.step_through([0, 6, 10]).save(path, step=1, scale=0.25)
    assert path.read_bytes()
    assert mode_of(path) == 0o600
