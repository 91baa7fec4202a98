#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
kata=${AUTOGRADER:-/autograder}/source/kata

chmod 700 "$kata"
if ! "$kata" --version; then
    echo "kata cannot run on this image, most likely because it was built on a newer Linux." >&2
    echo "Choose a newer base image, or install kata on an older Linux and export again." >&2
    exit 1
fi

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    ca-certificates cargo default-jdk-headless g++ nodejs python3 rustc
