import hcteach as hc


def test_the_widget_passes_moves_on_and_shows_where_the_run_stands():
    widget = hc.practice([1, 4])
    assert "Two clusters are left" in widget.picture().says
    widget._handle_custom_msg({"kind": "pick", "key": "cell 0-1"}, [])
    assert (widget.step, widget.finished, widget.summary.right_first_time) == (1, True, 1)
    widget._handle_custom_msg({"kind": "press", "key": "again"}, [])
    assert (widget.step, widget.finished, widget.summary.answered) == (0, False, 0)
