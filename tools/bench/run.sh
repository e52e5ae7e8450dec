#!/usr/bin/env bash
# Runs one of the benchmarks in this folder. First installs the peers and builds.
#
#   tools/bench/run.sh inference                 on generated networks
#   tools/bench/run.sh inference FOLDER          on a folder of BIF files
#   tools/bench/run.sh inference --help
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/../setup.sh"

script=$root/tools/bench/${1:-}.py
[[ -e $script ]] || { echo "usage: $0 BENCHMARK [ARGUMENT...]; docs/performance.md lists the benchmarks" >&2 && exit 2; }

prepare() {
  install_packages "$root/tools/packages.txt" "$root/tools/bench/packages.txt"
  install_requirements "$root/tools/bench/requirements.txt"
  is_configured || configure -DCREDENCE_TESTS=OFF
  compile --target credence_cli bench_prepared
}

locked prepare >&2
exec "$venv/bin/python" "$script" "$build/bin/credence" "${@:2}"
