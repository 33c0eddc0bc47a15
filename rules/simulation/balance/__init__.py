"""The workbench's measurements: two versions of the rules compared, and the faults of each."""
