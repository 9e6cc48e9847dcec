"""What a player shows: panels of marks through a run of frames, and the words for each."""
