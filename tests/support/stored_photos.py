"""Photographs for the store, which never looks inside one."""

from eerie_box.journal.model import Photo
from eerie_box.store.photos import name_of


def add_photos(shelf, tale, scene, *contents):
    """Gives the name of the last."""
    names = [name_of(content) for content in contents]
    new = tuple(Photo(name[:8], name, 3, 4, name) for name in names)
    shelf.save_photos(tale, scene, shelf.entry(tale, scene).photos + new, contents)
    return names[-1]
