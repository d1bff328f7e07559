#!/bin/sh
# Double-click this file to start Kismet Table.

for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and running it offers to install the developer tools.
  [ "$python" = /usr/bin/python3 ] && continue
  # Only Python 3.11 and later have tomllib.
  "$python" -c "import tomllib" 2>/dev/null && exec "$python" "$(dirname "$0")/run.py" --browser "$@"
done

echo "Kismet Table needs Python 3.11 or later, which is free."
echo "Install it from https://www.python.org/downloads/ and then double-click this file again."
exit 1
