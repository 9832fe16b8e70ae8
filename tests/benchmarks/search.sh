#!/usr/bin/env bash
# Measures the search library: the beam and the annealer beside hand-written ones, and the compile times of bundles.
# Usage: tests/benchmarks/search.sh [BIN], after a build with -DAHC_BUILD_BENCHMARKS=ON
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
bin=$(cd "${1:-$root/build/bin}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for benchmark in beam offer anneal; do
  "$bin/${benchmark}_benchmark" --benchmark_repetitions=9 --benchmark_enable_random_interleaving \
    --benchmark_report_aggregates_only | grep _median
done

# Writes the block that a page of the manual calls file=NAME.
extract() { sed -n "/^\`\`\`cpp file=$2\$/,/^\`\`\`\$/{//!p}" "$root/docs/$1" >"$2"; }

# The least of five tries, since noise only adds time.
time_to_compile() {
  local what=$1 TIMEFORMAT=%1R least
  shift
  "$bin/ahc" bundle "$@" --no-check --out bundle.cpp 2>/dev/null
  least=$(for _ in {1..5}; do { time "${CXX:-g++}" -std=gnu++20 -O2 bundle.cpp -o bundle || exit; } 2>&1; done | sort -n | sed -n 1p)
  echo "| $what | $least s |"
}

printf '#include <bits/stdc++.h>\nint main() {}\n' >empty.cpp
extract solver.md signs.cpp
extract annealing.md split.cpp
for file in courier.hpp solution.hpp main.cpp strategies.cpp; do extract tutorial-new-problem.md "$file"; done

printf '\n| Bundle | Compiles at -O2 in |\n|---|---|\n'
time_to_compile 'an empty main with bits/stdc++.h, for scale' empty.cpp
time_to_compile 'an own main with the annealing loop' signs.cpp
time_to_compile 'an own main with the library annealer' split.cpp
time_to_compile "the tutorial's beam search" main.cpp
time_to_compile "the tutorial's Solver, with three searches" strategies.cpp
time_to_compile 'tiles, with every strategy' tiles
