"""The site's copy of its database, when that has refused a change and another tab has gone on."""

from kingsley.browser.memory_folder import File, MemoryFolder

GAME, OTHER = "0123456789abcdef.json", "fedcba9876543210.json"
FIRST, THEIRS = File("first\n", 1), File("theirs\n", 2)


def folder_with_an_unstored_change():
    folder = MemoryFolder()
    folder.take_in({GAME: FIRST})
    folder.write(GAME, "ours")
    return folder


def texts(folder):
    return {name: folder.read(name) for name in folder.names()}


def test_a_change_is_offered_until_it_is_stored():
    folder = folder_with_an_unstored_change()
    folder.take_in({GAME: FIRST, OTHER: THEIRS})
    assert texts(folder) == {GAME: b"ours\n", OTHER: b"theirs\n"} and list(folder.unstored()) == [GAME]
    folder.note_stored()
    assert not folder.unstored()


def test_a_game_that_both_tabs_have_changed_is_kept_twice():
    folder = folder_with_an_unstored_change()
    folder.take_in({GAME: THEIRS})
    (copy,) = folder.unstored()
    assert texts(folder) == {GAME: b"theirs\n", copy: b"ours\n"}


def test_a_change_outweighs_a_deletion_on_either_side():
    folder = folder_with_an_unstored_change()
    folder.take_in({})
    assert texts(folder) == {GAME: b"ours\n"}
    folder.remove(GAME)
    folder.take_in({GAME: THEIRS})
    assert texts(folder) == {GAME: b"theirs\n"} and not folder.unstored()
