import io

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import hcteach as hc


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def test_branches_lie_where_scipy_draws_them():
    tree = hc.cluster(hc.datasets.iris15())
    ax = tree.plot()
    theirs = hierarchy.dendrogram(tree.to_scipy(), no_plot=True)
    expected = np.stack([(np.array(theirs["icoord"]) - 5) / 10, theirs["dcoord"]], axis=2)
    ours = np.array(ax.collections[0].get_segments())
    assert ours == pytest.approx(expected[expected[:, 1, 1].argsort()])
    assert [text.get_text() for text in ax.texts] == [tree.data.labels[i] for i in theirs["leaves"]]
    assert "average linkage, Euclidean distance" in ax.get_title()
    assert ax.get_ylabel() == "height"


@pytest.mark.parametrize("cut", [{"k": 4}, {"height": 5}])
def test_a_cut_colours_its_clusters_on_the_given_axes(cut):
    _, ax = pyplot.subplots()
    assert hc.cluster(hc.datasets.usarrests().standardized(), "ward").plot(**cut, ax=ax) is ax
    colours = [tuple(colour) for colour in ax.collections[0].get_colors()]
    assert len(set(colours[:-3])) == 4
    assert len(set(colours[-3:]) - set(colours[:-3])) == 1
    assert 3.8 < ax.lines[0].get_ydata()[0] < 6.4


def test_last_shows_the_top_of_a_deep_tree():
    tree = hc.cluster(np.arange(2000.0) ** 2, "single")
    ax = tree.plot(k=2, last=5)
    assert len(ax.collections[0].get_segments()) == 5
    assert ax.texts[-1].get_text() == "1 +1994"
    with pytest.raises(hc.InputError, match="last=9"):
        tree.plot(k=10, last=5)


def test_the_picture_says_when_no_line_gives_the_cut():
    ax = hc.cluster([0, 1, 2, 3], "single").plot(k=2)
    assert "No level line" in ax.get_xlabel()
    assert not ax.lines


shapes_text = pytest.mark.skipif(
    matplotlib.__version_info__ < (3, 11), reason="an older matplotlib is refused such a name"
)


@pytest.mark.parametrize("city", ["Київ", pytest.param("تهران", marks=shapes_text)])
def test_the_heat_map_is_in_leaf_order_and_labels_stay_text(city):
    tree = hc.cluster(hc.from_points([10, 1, 5, 9], labels=["$5_$", city, "Łódź", "\\x"]))
    ax = tree.heatmap()
    assert (ax.images[0].get_array() == squareform(pdist([[10], [9], [1], [5]]))).all()
    for picture in (ax, tree.plot()):
        picture.figure.savefig(io.BytesIO())
    assert ax.get_yticklabels()[0].get_text() == "$5_$"
