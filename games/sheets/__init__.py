"""House rules: choosing a sheet, editing one, and keeping and sharing it."""
