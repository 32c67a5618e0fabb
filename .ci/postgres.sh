# shellcheck shell=bash
# PostgreSQL's programs. The tests start a server of their own with them, on loopback.
ci_apt postgresql
