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
  install_packages "$root/tools/packages.txt" "$root/tools/bench/packages.txt" "$root/tools/python/packages.txt"
  install_requirements "$root/tools/bench/requirements.txt"
  [[ $1 != viewer ]] || install_browser
  install_requirements "$root/tools/python/requirements.txt"
  is_configured || configure -DCREDENCE_TESTS=OFF
  configure -DCREDENCE_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python"
  compile --target credence_cli credence_python bench_prepared bench_analysis
}

locked prepare "$1" >&2
PYTHONPATH=$build/python exec "$venv/bin/python" "$script" "$build/bin/credence" "${@:2}"
