# Sourced by the scripts beside it, which run on Debian 12 and install what they need.
set -euo pipefail
cd "$(dirname "$0")/.."
export PIP_DISABLE_PIP_VERSION_CHECK=1

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s\n' "$*"; }

need_debian() {
  [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 | sort -u)" = installed ] && return
  step "Installing $*"
  local sudo
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

need_venv() { python3 run.py test --version >/dev/null; }
