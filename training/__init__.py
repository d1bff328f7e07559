"""Makes training pictures and trains the reader's networks. Not installed."""

from kismet_table.startup.threads import keep_libraries_to_one_thread

keep_libraries_to_one_thread()  # every core draws its own scenes
