"""Many runs: replicates, sweeps, their summaries and figures, and the papers' claims."""
