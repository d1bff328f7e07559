"""The public functions, which are imported from `kismet_table`. Every other package is internal."""
