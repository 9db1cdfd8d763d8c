"""Brings a database of an earlier format up to date.

A migration is only ever run on a scratch copy, so one that fails or is cut short harms nothing.
"""

import sqlite3
import zlib
from collections.abc import Callable

from eerie_box.store import schema


def migrate(copy: sqlite3.Connection, version: int) -> None:
    copy.create_function("checksum", -1, lambda *values: schema.checksum(values))
    for step in range(version, schema.FORMAT_VERSION):
        MIGRATIONS[step](copy)
    copy.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")


def _add_checksums(copy: sqlite3.Connection) -> None:
    """Also a tale's identity, made of what no move changes so that every backup gives the same."""
    from hashlib import sha256  # it loads OpenSSL, which a box has no other use for

    copy.create_function("digest", 1, lambda text: sha256(text.encode()).hexdigest()[:32])
    copy.executescript("""
        ALTER TABLE tales ADD identity TEXT;
        ALTER TABLE tales ADD moves INTEGER;
        ALTER TABLE tales ADD writing INTEGER;
        ALTER TABLE tales ADD checksum INTEGER;
        ALTER TABLE moves ADD checksum INTEGER;
        ALTER TABLE entries ADD checksum INTEGER;
        ALTER TABLE tags ADD checksum INTEGER;
        ALTER TABLE box ADD checksum INTEGER;
        CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT, checksum INTEGER);
        CREATE TABLE receipts (id TEXT PRIMARY KEY, outcome TEXT, checksum INTEGER);

        -- A row whose text is no longer text gets no checksum, and so is known to be damaged.
        UPDATE moves SET checksum = checksum(tale, number, verb, facts, undoes, tag)
            WHERE typeof(facts) = 'text';
        UPDATE entries SET checksum = checksum(tale, scene, title, text)
            WHERE typeof(text) = 'text';
        UPDATE tags SET checksum = checksum(tag, card);
        UPDATE box SET checksum = checksum(open_tale);
        UPDATE tales SET
            identity = digest(printf('%s %s %s %s', id, game, begun,
                (SELECT facts FROM moves WHERE tale = id AND number = 0))),
            moves = (SELECT count(*) FROM moves WHERE tale = id),
            writing = (SELECT coalesce(sum(checksum(tale, scene, title, text)), 0)
                FROM entries WHERE tale = id);
        UPDATE tales SET checksum = checksum(
            id, game, begun, opened, title, subtitle, progress, ended, identity, moves, writing);
        CREATE UNIQUE INDEX identities ON tales (identity);
    """)


def _drop_ledgers(copy: sqlite3.Connection) -> None:
    """They held erased words. Only each edit's revision is kept, by which a repeat is known."""
    copy.executescript("""
        WITH ledgers AS MATERIALIZED (
            SELECT outcome FROM receipts
            WHERE id LIKE 'ledger %' AND checksum = checksum(id, outcome)
        ), edits (id, revision) AS (
            SELECT 'edit ' || key, json_extract(value, '$[0]')
            FROM ledgers, json_each(outcome, '$.edits')
        )
        INSERT OR REPLACE INTO receipts SELECT id, revision, checksum(id, revision) FROM edits;
        DELETE FROM receipts WHERE id LIKE 'ledger %';
    """)


def _add_photos_and_titles(copy: sqlite3.Connection) -> None:
    """An entry's CRC is carried on over its new, empty column, so a wrong one stays wrong."""
    copy.create_function("carried_on", 1, lambda crc: zlib.crc32(b"\x1f", crc))
    old = "id, game, begun, opened, title, subtitle, progress, ended, identity, moves, writing"
    copy.executescript(f"""
        ALTER TABLE entries RENAME checksum TO old_checksum;
        ALTER TABLE entries ADD photos TEXT DEFAULT '';
        ALTER TABLE entries ADD checksum INTEGER;
        ALTER TABLE tales RENAME checksum TO is_intact;
        ALTER TABLE tales ADD own_title TEXT DEFAULT '';
        ALTER TABLE tales ADD author TEXT DEFAULT '';
        ALTER TABLE tales ADD checksum INTEGER;

        UPDATE entries SET checksum = carried_on(old_checksum)
            WHERE typeof(old_checksum) = 'integer';
        UPDATE tales SET
            is_intact = (is_intact = checksum({old})),
            writing = writing + (SELECT coalesce(sum(entries.checksum - old_checksum), 0)
                FROM entries WHERE tale = id);
        UPDATE tales SET checksum = checksum({old}, own_title, author) WHERE is_intact;

        ALTER TABLE entries DROP old_checksum;
        ALTER TABLE tales DROP is_intact;
    """)


MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {
    1: _add_checksums,
    2: _drop_ledgers,
    3: _add_photos_and_titles,
}
"""Each takes a database from the format with its number to the next."""
