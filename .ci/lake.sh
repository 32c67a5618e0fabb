# shellcheck shell=bash disable=SC2154
# Sourced by .ci/run: an S3 server that the tests start on loopback, and delta-rs to exchange tables with.
[[ -x $assay_tools/seaweedfs/bin/weed ]] ||
  assay_install seaweedfs seaweedfs=4.18 "The tests of S3 need micromamba, which installs SeaweedFS."
[[ -x $assay_tools/delta-rs/bin/python ]] ||
  assay_install delta-rs "python=3.12 deltalake pyarrow" "The tests of Delta tables need micromamba, which installs delta-rs."
export ASSAY_TEST_WEED=$assay_tools/seaweedfs/bin/weed ASSAY_TEST_DELTA_RS=$assay_tools/delta-rs/bin/python
export AWS_EC2_METADATA_DISABLED=true
