#!/usr/bin/env bash
# Builds the fuzzers with clang, under ASan and UBSan, and runs them one after another.
#
#   tests/fuzz/run.sh [SECONDS [TARGET...]]
#
# Each target gets SECONDS (600). Its corpus, its log and any input that fails are kept in build/fuzz.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
out=$root/build/fuzz
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || targets=(yaml bif net dne dsc uai xmlbif distribution cases)

CXX=clang++ cmake -S "$root/tests/fuzz" -B "$out" -G Ninja >/dev/null
cmake --build "$out"

status=0
for target in "${targets[@]}"; do
  harness=fuzz_network
  [[ -x $out/fuzz_$target ]] && harness=fuzz_$target
  case $target in
    yaml) extensions=(yaml yml) ;;
    uai) extensions=(uai evid) ;;
    xmlbif) extensions=(xmlbif xdsl) ;;
    cases) extensions=(csv) ;;
    *) extensions=("$target") ;;
  esac
  mkdir -p "$out/corpus/$target"
  for extension in "${extensions[@]}"; do
    find "$root/tests/io/fixtures" "$root/tests/fuzz/seeds" -name "*.$extension" -exec cp {} "$out/corpus/$target" \;
  done
  TIMEFORMAT="$target: %U s user, %S s system"
  time CREDENCE_FUZZ=$target "$out/$harness" "$out/corpus/$target" -max_total_time="$seconds" -max_len=2048 \
    -timeout=30 -artifact_prefix="$out/$target-" -print_final_stats=1 2>"$out/$target.log" || status=1
  grep -E 'number_of_executed_units|SUMMARY|Test unit written' "$out/$target.log"
done
exit $status
