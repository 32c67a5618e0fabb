#!/usr/bin/env bash
# Times incremental runs as whole processes: scripts/bench-runs.sh [rows|files] [COUNT]
set -euo pipefail
assay=${ASSAY:-$(dirname "$(readlink -f "$0")")/../assay}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir in
"$assay" --version >/dev/null

cat >contract.yaml <<'YAML'
stages:
  bronze:
    source: {path: in/*.csv}
    model: null
    transformations: []
    quality: {row_rules: []}
    materialization: {strategy: append, target_path: bronze, partition_by: [ingestion_date]}
lineage: {enabled: true}
source: {path: bronze, load_mode: incremental}
model:
  fields:
    - {name: id, type: integer, required: true}
    - {name: joined, type: date}
    - {name: spend, type: float, min: 0}
transformations:
  - deduplicate: {on: [id], sort_by: [joined]}
quality:
  row_rules:
    - regex_match: {field: email, pattern: '^[a-z0-9.]+@[a-z.]+$'}
materialization: {strategy: merge, primary_key: id, target_path: silver}
YAML

# Writes COUNT customers from the id FIRST in steps of STEP. About 3% of them break a rule.
customers() {
  awk -v first="$1" -v count="$2" -v step="$3" 'BEGIN {
    srand(first); print "id,name,email,joined,tier,spend"
    for (n = 0; n < count; n++) {
      id = first + n * step; r = int(rand() * 500000)
      printf "%d,Customer %d,user.%d%sexample.org,202%d-%02d-%02d,tier%d,%s%d.%02d\n",
        id, r, id, r % 50 ? "@" : "_", r % 6, r % 12 + 1, r % 28 + 1, r % 4, r % 101 ? "" : "-", r / 100, r % 100
    }
  }'
}

timed() {
  local TIMEFORMAT="%2R s  ${1//%/%%}"
  time "$assay" run contract.yaml >/dev/null 2>said || { cat said >&2; exit 1; }
}

if [[ ${1:-rows} == rows ]]; then
  rows=${2:-10000000}
  customers 1 "$rows" 1 >in/0.csv
  timed "first run, $rows rows"
  for day in 1 2 3; do
    customers $((day * rows + 1)) $((rows / 100)) 1 >in/$day.csv
    timed "1% new rows"
  done
  customers 2 $((rows / 100)) 100 >in/4.csv
  timed "1% changed rows, spread over every part"
else
  files=${2:-10000}
  awk -v files="$files" 'BEGIN { for (n = 1; n <= files; n++) {
    file = "in/" n ".csv"; print "id,email,joined,spend\n" n ",a@example.org,2024-01-01,1" >file; close(file) } }'
  timed "first run, $files files"
  for _ in 1 2 3; do timed "nothing new"; done
fi
"$assay" verify contract.yaml
