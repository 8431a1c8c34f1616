"""Do these patches fit? `puzzle` is the question, `dfs` and `cpsat` search, and `solving` is the front."""
