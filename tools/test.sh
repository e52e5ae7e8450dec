#!/usr/bin/env bash
# Runs the tests. First installs what is missing and builds. Arguments go to ctest:
#
#   tools/test.sh -R CaseReader     only the tests whose names match
#   tools/test.sh -LE package       not those that build the library again as a dependency
#
# CREDENCE_BUILD names another build folder, and CREDENCE_CMAKE_ARGS adds to how it is configured.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

prepare() {
  local extra
  read -ra extra <<<"${CREDENCE_CMAKE_ARGS:-}"
  install_packages "$root/tools/packages.txt" "$root/tools/packages-test.txt" "$root/tools/python/packages.txt"
  install_requirements "$root/tools/requirements.txt"
  install_requirements "$root/tools/python/requirements.txt"
  install_browser
  configure -DCREDENCE_TESTS=ON -DCREDENCE_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python" "${extra[@]}"
  compile --target all
}

locked prepare >&2
exec ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
