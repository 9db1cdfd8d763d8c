def test_an_evening_from_the_buttons(evening):
    evening.play(
        "begin dreamlands",
        "join Ann playbook=agent intellect=1 rigor=0",
        "join Bo playbook=dreamer intellect=0 rigor=1",
    )
    awake = evening.flames(8)
    evening.hold("d10")

    evening.choose("d10", "Ann", "Push for what you want")
    assert evening.choose("hold-d10", "5", "6").state["last"]["outcome"] == "full"
    assert evening.choose("d10", "You seize", "You get clean away").box.counters == (1, 0)
    assert evening.digits == ("P1 1", "UP 0")

    evening.choose("spirit", "Everyone")
    assert evening.digits == ("P1 0", "dr 0")
    assert evening.flames(8)[1] > 1.5 * awake[1]
    evening.choose("d10", "Bo", "Shape the dream")
    assert len(evening.press("d10").state["last"]["dice"]) == 2
    evening.play("write A bridge of jade.")

    evening.restart()
    assert "Bo is dreaming, with 0 strain" in evening.spoken[-1]
    for _ in range(4):
        evening.choose("d10", "Ann", "Endure hardship")
        evening.choose("hold-d10", "1", "2")
    evening.wait(3)
    assert "Ann is thrown into the waking world" in evening.spoken[-1]
    assert evening.digits == ("P1 0", "UP 1")
    assert evening.press("resolve").state["characters"]["Bo"]["world"] == "waking"

    assert evening.choose("hold-resolve", "They are lost").state["ending"] == "doomed"
    journal = evening.journal()
    assert journal.index("Bo: Shape the dream") < journal.index("A bridge of jade.")
