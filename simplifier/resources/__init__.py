"""Models, vectors and tables that systems use: where they come from and where they are kept."""
