"""The three papers: their experiments as sweeps, their figures, and their claims."""
