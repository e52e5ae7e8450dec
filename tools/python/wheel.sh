#!/usr/bin/env bash
# Builds a wheel that carries the shared libraries it needs, in dist/ or the folder given. First installs what is missing.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/../setup.sh"

prepare() {
  install_packages "$root/tools/packages.txt" "$root/tools/python/packages.txt"
  install_requirements "$root/tools/python/requirements.txt"
}

locked prepare >&2
plain=$(mktemp -d)
trap 'rm -rf "$plain"' EXIT
"$venv/bin/pip" wheel --disable-pip-version-check --no-deps --wheel-dir "$plain" "$root"
PATH=$venv/bin:$PATH auditwheel repair --wheel-dir "${1:-$root/dist}" "$plain"/*.whl
