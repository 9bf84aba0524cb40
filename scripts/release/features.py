"""Fails unless each cargo feature of a release still exists, and turns on all that it did.

    features.py RELEASED-MANIFEST MANIFEST
"""

import json
import subprocess
import sys


def features_by_crate(manifest):
    command = ["cargo", "metadata", "--no-deps", "--format-version=1", "--manifest-path", manifest]
    packages = json.loads(subprocess.check_output(command))["packages"]
    return {package["name"]: package["features"] for package in packages}


def turned_on(features, name):
    """The crate's own features that `name` turns on, itself included."""
    found, pending = set(), [name]
    while pending:
        feature = pending.pop()
        if feature in features and feature not in found:
            found.add(feature)
            pending += features[feature]
    return found


released, today = map(features_by_crate, sys.argv[1:])
faults = [
    f"{crate}: the feature `{name}` " + ("is gone" if lost == name else f"no longer turns on `{lost}`")
    for crate, features in released.items()
    for name in features
    for lost in sorted(turned_on(features, name) - turned_on(today.get(crate, {}), name))
]
sys.exit("\n".join(faults) or 0)
