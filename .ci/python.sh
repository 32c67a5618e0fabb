# shellcheck shell=bash disable=SC2154
# Sourced by .ci/run: a Python for the tests of scripts and notebooks.
[[ -x $assay_tools/python/bin/papermill ]] ||
  assay_install python "python=3.12 polars pandas pyarrow papermill ipykernel" "The tests of scripts need micromamba, which installs Python."
export ASSAY_PYTHON=$assay_tools/python/bin/python
