#!/usr/bin/env bash
# Times `ahc run` after an edit of each starter, beside g++ on an empty main with bits/stdc++.h.
# Usage: tests/benchmarks/rebuild.sh [BIN]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
ahc=$(cd "${1:-$root/build/bin}" && pwd)/ahc
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p tools/in tools/target/release
echo 1 >tools/in/0000.txt
printf '#!/bin/sh\necho Score = 1\n' >tools/target/release/vis
chmod +x tools/target/release/vis
printf '#include <bits/stdc++.h>\nint main() {}\n' >empty.cpp
starters=(anneal beam strategies)
for starter in "${starters[@]}"; do
  mkdir "$starter"
  (cd "$starter" && "$ahc" init toy --tools ../tools --objective max --starter "$starter" && "$ahc" run 0 --work 1) &>/dev/null
done

# They take turns, so that a change in the machine's speed affects all alike.
TIMEFORMAT=%3R
for round in {1..15}; do
  { time g++ -std=gnu++20 -O2 empty.cpp -o empty; } 2>>empty.times
  for starter in "${starters[@]}"; do
    echo "// $round" >>"$starter/main.cpp"
    { time (cd "$starter" && "$ahc" run 0 --work 1 &>/dev/null); } 2>>"$starter.times"
  done
done

median() { sort -n | sed -n 8p; }
printf '| Build | Median seconds | Median ratio |\n|---|--:|--:|\n'
for name in empty "${starters[@]}"; do
  echo "| $name | $(median <"$name.times") | $(paste "$name.times" empty.times | awk '{ printf "%.2f\n", $1 / $2 }' | median) |"
done
