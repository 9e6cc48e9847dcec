"""What is clustered: the Dataset, its constructors, and the built-in sets."""

from hcteach.data import datasets as datasets
