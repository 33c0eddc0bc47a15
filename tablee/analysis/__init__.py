"""A campaign as DataFrames, which `tablee.open` gives to notebooks."""
