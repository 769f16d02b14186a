"""From runs to summaries, intervals and the report."""
