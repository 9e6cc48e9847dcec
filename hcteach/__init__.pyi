# The public names, in the order in which to read the source.
# isort: skip_file

# 1. What is clustered.
from .errors import InputError as InputError
from .data import datasets as datasets
from .data.dataset import Dataset as Dataset
from .reading.inputs import from_points as from_points
from .reading.inputs import from_distances as from_distances
from .reading.inputs import from_similarities as from_similarities
from .reading.reader import read as read

# 2. The algorithms.
from .clustering.metrics import minkowski as minkowski
from .clustering.pairwise import distances as distances
from .clustering.linkages import Linkage as Linkage
from .clustering.agglomerative import agglomerate as agglomerate
from .clustering.history import Level as Level
from .clustering.divisive import divide as divide
from .clustering.runs import cluster as cluster
from .clustering.tree import Tree as Tree
from .clustering.kmeans import kmeans as kmeans
from .clustering.medoids import pam as pam
from .clustering.medoids import clara as clara

# 3. Watching them.
from .widgets.player import step_through as step_through
from .widgets.explorer import explore as explore
from .widgets.compare import compare as compare
from .widgets.tanglegram import tanglegram as tanglegram
from .validity.agreement import adjusted_rand as adjusted_rand

# 4. How many clusters?
from .validity.elbow import elbow as elbow
from .validity.silhouette import silhouette as silhouette
from .validity.gap import gap as gap
from .validity.vote import vote as vote
from .widgets.chooser import choose_k as choose_k

# 5. Doing it by hand.
from .exercises.problems import problem as problem
from .exercises.marking import check as check
from .exercises.linkage_check import check_linkage as check_linkage
from .widgets.practice import practice as practice
from .render.worksheets import write_worksheets as write_worksheets

# 6. Teaching with it.
from .site.building import build_site as build_site
