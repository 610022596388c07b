def test_a_default_name_is_sent_as_words_in_a_snapshot_and_in_a_frame(room):
    socket = room.connect("green-room", room.make_player())
    assert socket.view["options"]["name"] == "The Green Room"
    for command in ("sit", "leave"):
        version = socket.do(command)["version"]
        socket.until(lambda _, version=version: socket.version >= version)
        assert socket.view["options"]["name"] == "The Green Room"
