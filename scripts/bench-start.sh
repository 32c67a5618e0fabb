#!/usr/bin/env bash
# Times the start of an installed Assay: scripts/bench-start.sh [PATH/TO/assay] [RUNS]
# It needs hyperfine, xdotool and a display, as under xvfb-run.
set -euo pipefail
assay=$(readlink -f "$(command -v "${1:-assay}")")
runs=${2:-10}
samples=$(dirname "$(readlink -f "$0")")/../sample-data
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/settings
cp "$samples"/crm/*.* .

cat >small.yaml <<'YAML'
source: {path: crm_export.csv}
model: {fields: [{name: customer_id, type: int, required: true}, {name: total_spend, type: float, min: 0}]}
materialization: {strategy: overwrite, target_path: out/small.parquet}
YAML
hyperfine --shell=none --warmup 2 --runs "$runs" --style basic \
  -n "assay --version" "'$assay' --version" \
  -n "One stage of 4,000 rows" "'$assay' run small.yaml" \
  -n "The sample's three stages" "'$assay' run customers.yaml" | grep -E '^Benchmark|Time|Range'

# window TITLE ARGUMENTS: the milliseconds until a window with that title is on the screen.
window() {
  local began pid
  began=$(date +%s%N)
  "$assay" "${@:2}" >log 2>&1 &
  pid=$!
  until xdotool search --all --onlyvisible --pid "$pid" --name "$1" >/dev/null 2>&1; do
    kill -0 "$pid" || { cat log >&2 && return 1; }
    sleep 0.02
  done
  echo $((($(date +%s%N) - began) / 1000000))
  kill "$pid"
  wait "$pid" || true
}

# summary LABEL TITLE ARGUMENTS
summary() {
  for _ in $(seq "$runs"); do window "${@:2}"; done | sort -n |
    awk -v label="$1" '{ ms[NR] = $1 } END { printf "%s: median %d ms, from %d to %d\n", label, ms[int((NR + 1) / 2)], ms[1], ms[NR] }'
}

summary "The welcome window" Assay
summary "The window on a contract" customers.yaml customers.yaml
