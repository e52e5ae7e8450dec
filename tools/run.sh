#!/usr/bin/env bash
# Runs credence with the arguments given, in the current folder. First installs what is missing and builds.
#
#   tools/run.sh query networks/icy_road.yaml Ice Holmes --given Watson=yes
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

prepare() {
  install_packages "$root/tools/packages.txt"
  is_configured || configure -DCREDENCE_TESTS=OFF
  compile --target credence_cli
}

locked prepare >&2
exec "$build/bin/credence" "$@"
