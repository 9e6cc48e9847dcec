import hcteach as hc
from hcteach.activities.flipping import Flipping
from hcteach.scenes.scene import Event
from tests.foreign import english_in


def test_a_ring_flips_its_branch_and_each_button_takes_it_back():
    tree = hc.cluster([10, 1, 5, 9])
    flipping = Flipping(tree, tree)
    assert len(flipping.scene.buttons) == 2
    for button in flipping.scene.buttons:
        ring = next(mark for mark in flipping.scene.rows[0][2].marks if mark.says == "Flip AD")
        flipping.handle(Event(*ring.action.split(maxsplit=1)))
        assert flipping.right.order.tolist() == [3, 0, 1, 2]
        assert "1 crossing." in flipping.scene.frames[0].caption
        flipping.handle(Event("press", button))
        assert flipping.right.order.tolist() == flipping.left.order.tolist() == [0, 3, 1, 2]


def test_the_news_is_translated(foreign):
    tree = hc.cluster([10, 1, 5, 9])
    flipping = Flipping(tree, tree)
    for event in (Event("pick", "left 1"), Event("press", "untangle")):
        flipping.handle(event)
        assert english_in(flipping.scene.frames[0].caption) == set()
