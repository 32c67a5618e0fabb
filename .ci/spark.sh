#!/usr/bin/env bash
# A small Spark Connect server on loopback, for the tests.
#   .ci/spark.sh start    installs Spark if need be, starts it, and prints its address for SPARK_REMOTE
#   .ci/spark.sh stop
#   .ci/spark.sh home     prints the folder that Spark is installed in
# SPARK_PORT, SPARK_MASTER, SPARK_MEMORY and SPARK_OPTIONS (more arguments of spark-submit) change the server.
if [[ ${BASH_SOURCE[0]} != "$0" ]]; then # Sourced by .ci/run.
  SPARK_REMOTE=$(.ci/spark.sh start)
  export SPARK_REMOTE
  ci_at_exit .ci/spark.sh stop
  return
fi
set -euo pipefail
source "$(dirname "$0")/../scripts/jdk.sh"

port=${SPARK_PORT:-15002}
state=${TMPDIR:-/tmp}/assay-spark-$port

home() {
  [[ -d $assay_tools/spark/conda-meta ]] ||
    assay_install spark pyspark=4.1.2 "The Spark tests need micromamba, which installs Spark."
  compgen -G "$assay_tools/spark/lib/python3.[0-9][0-9]/site-packages/pyspark"
}

# Spark runs on Java 17 and 21, and not on the 25 that Assay is built with.
java_for_spark() {
  local release
  for release in /usr/lib/jvm/*/release "$assay_tools/spark-jdk/lib/jvm/release"; do
    if grep -qsE 'JAVA_VERSION="(17|21)' "$release"; then
      dirname "$release"
      return
    fi
  done
  assay_install spark-jdk openjdk=17 "The Spark tests need Java 17 or 21."
  echo "$assay_tools/spark-jdk/lib/jvm"
}

listens() { (exec 3<>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; }

start() {
  if listens; then
    echo "Port $port is taken. Stop that server, or set SPARK_PORT." >&2
    exit 1
  fi
  SPARK_HOME=$(home) JAVA_HOME=$(java_for_spark)
  export SPARK_HOME JAVA_HOME SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
  local token=$RANDOM$RANDOM$RANDOM$RANDOM
  unset SPARK_REMOTE
  mkdir -p "$state"
  cd "$state"
  # shellcheck disable=SC2086
  nohup "$SPARK_HOME/bin/spark-submit" --class org.apache.spark.sql.connect.service.SparkConnectServer \
    --master "${SPARK_MASTER:-local[2]}" --driver-memory "${SPARK_MEMORY:-2g}" \
    --conf spark.connect.grpc.binding.address=127.0.0.1 --conf spark.connect.grpc.binding.port="$port" \
    --conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=2 --conf spark.log.level=WARN \
    --conf spark.connect.authenticate.token="$token" --conf spark.local.dir="$state" ${SPARK_OPTIONS:-} spark-internal >log 2>&1 </dev/null &
  echo $! >pid
  for _ in {1..240}; do
    if listens; then
      echo "sc://127.0.0.1:$port/;token=$token"
      return
    fi
    kill -0 "$(<pid)" 2>/dev/null || break
    sleep 1
  done
  tail -n 30 log >&2
  stop
  exit 1
}

stop() {
  [[ ! -f $state/pid ]] || kill "$(<"$state/pid")" 2>/dev/null || true
  for _ in {1..20}; do listens && sleep 1; done
  rm -rf "$state"
}

case ${1:-} in
  start | stop | home) "$1" ;;
  java) java_for_spark ;;
  *) echo "Usage: $0 start|stop|home" >&2 && exit 2 ;;
esac
