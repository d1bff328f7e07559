"""Speed, memory and accuracy measurements. Run one with `python -m benchmarks.NAME`."""

from kismet_table.startup.threads import keep_libraries_to_one_thread

keep_libraries_to_one_thread()  # as the table runs
