"""What `less-plus` adds to the pipeline: features, the learned weights, and when to keep a word."""
