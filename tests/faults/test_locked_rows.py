"""A row that someone else keeps locked on PostgreSQL holds up its own table, and no other."""

from contextlib import contextmanager

import psycopg
import pytest

OF_THE_TABLE = "(SELECT id FROM tables_table WHERE slug = %s)"


@contextmanager
def locked(room, rows, slug):
    with psycopg.connect(room.env["DATABASE_URL"]) as holder:
        holder.execute(f"SELECT 1 FROM {rows} = {OF_THE_TABLE} FOR UPDATE", [slug])
        yield


@pytest.mark.parametrize("rows", ["tables_livestate WHERE table_id", "tables_table WHERE id"])
def test_other_tables_play_on_and_the_locked_ones_commands_keep_their_order(postgres_room, rows):
    stuck, free = postgres_room.make_table(), postgres_room.make_table()
    ann, bo = postgres_room.seat(stuck, "Ann"), postgres_room.seat(free, "Bo")
    postgres_room.stack_shoe(free, "10S 9H 10D 8C")
    with locked(postgres_room, rows, stuck):
        waiting = [ann.send("say", text=text) for text in ("One", "Two")]
        bo.bet()
        bo.act("stand")
        assert bo.view["last"]["seats"][0]["hands"][0]["outcome"] == "win"
    assert [ann.answer_to(command)["type"] for command in waiting] == ["ack", "ack"]
    assert [said["text"] for said in ann.events("said")] == ["One", "Two"]
    assert not any(message.get("paused") for message in bo.messages)
