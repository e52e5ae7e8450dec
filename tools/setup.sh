# shellcheck shell=bash
# What run.sh, test.sh and .ci/run share. They source it, and send its output to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=${CREDENCE_BUILD:-$root/build}
venv=$root/build/venv

# Installs those of the packages in the lists that are missing.
install_packages() {
  command -v apt-get >/dev/null || return 0 # elsewhere, CMake names whatever is missing
  local wanted missing sudo=()
  mapfile -t wanted < <(grep -hv -e '^#' -e '^$' "$@" | sort -u)
  mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(installed_among "${wanted[@]}"))
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install ${missing[*]}" && return 1; }
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get -q update || echo "Going on with the package lists as they are."
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300 install \
    --no-install-recommends "${missing[@]}"
}

installed_among() {
  dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null | sed -n 's/^installed //p'
}

# Installs a list of Python packages in $venv, unless it is there already.
install_requirements() {
  local stamp
  stamp=$venv/installed-$(cksum <"$1" | cut -d' ' -f1)
  [[ -e $stamp ]] && return
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check -r "$1"
  touch "$stamp"
}

# For the viewer's tests. Ubuntu ships Chromium only as a snap, so Playwright's own build is used there.
install_browser() {
  command -v chromium >/dev/null && return
  if grep -qx ID=debian /etc/os-release; then
    install_packages "$root/tools/packages-browser.txt"
  else
    "$venv/bin/playwright" install --with-deps --only-shell chromium
  fi
}

# Runs a command while no other of these scripts is setting up the same build folder.
locked() {
  mkdir -p "$build"
  {
    flock 9
    "$@" 9>&-
  } 9>"$build/.lock" </dev/null
}

is_configured() { [[ -e $build/build.ninja || -e $build/Makefile ]]; }

configure() {
  local first=()
  if ! is_configured; then
    rm -f "$build/CMakeCache.txt"
    if command -v ninja >/dev/null; then first+=(-G Ninja); fi
    if command -v ccache >/dev/null; then first+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  cmake -S "$root" -B "$build" --log-level=NOTICE "${first[@]}" "$@"
}

# Silent if there is nothing to do. A compiler may take a gigabyte, so memory limits the jobs as cores do.
compile() {
  local cores gigabytes
  cores=$(nproc)
  gigabytes=$(awk '/^MemAvailable/ { n = int($2 / 1048576); print n ? n : 1 }' /proc/meminfo)
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$((cores < gigabytes ? cores : gigabytes))}" "$@" |
    sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d'
}
