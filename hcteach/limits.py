"""How much each part takes. More is refused at once, with a way out."""

FILE_BYTES = 100_000_000  # packed or unpacked
FILE_LINES = 1_100_000  # a full sheet of Excel has 1,048,576
SHEET_CELLS = FILE_BYTES // 8
MADE_UP_POINTS = 1_000_000  # in spiral(), blobs() and their kin

TREE_POINTS = 20_000  # their matrix of distances takes 3.2 GB
PAM_POINTS = 5_000
CLUSTERS_TO_TRY = 100  # when choosing k
GAP_REFERENCES = 10_000

PLAYER_POINTS = 3_000  # a browser takes over a screen frame to show a step of more
COMPARED_METHODS = 36
COMPARED_POINTS = 9 * PLAYER_POINTS  # in all the panels of a comparison together
STRIP_STEPS = 30  # in one picture
FILM_PICTURES = 500

MARKED_POINTS = 3_000
PRACTICE_POINTS = 15
PROBLEM_POINTS = 10
STUDENTS = 2_000
