"""From sheets to an army, in memory: which rows count, by which rules, and what they give."""
