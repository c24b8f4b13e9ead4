"""Run a Python module in a network namespace of its own, which has no way out.

WebRTC ignores loopback and sends multicast, so its tests need a network that is only theirs.
"""

import os
import subprocess
import sys

DEVICE = "room0"
# This address is from the block that is reserved for documentation.
ADDRESS = "192.0.2.1/24"
CONNECT = (f"address add {ADDRESS} dev {DEVICE}", f"route add default dev {DEVICE}")
_SET_UP = (
    "link set lo up",
    f"link add {DEVICE} type veth peer name room1",
    f"link set {DEVICE} up",
    "link set room1 up",
    # An automatic IPv6 address would keep working after a test has cut the network.
    f"-6 address flush dev {DEVICE}",
    "-6 address flush dev room1",
    *CONNECT,
)


def ip(*commands: str) -> None:
    for command in commands:
        subprocess.run(["ip", *command.split()], check=True)


if __name__ == "__main__":
    script = " && ".join([*(f"ip {command}" for command in _SET_UP), 'exec "$@"'])
    module = (sys.executable, "-m", *sys.argv[1:])
    os.execvp("unshare", ["unshare", "--map-root-user", "--net", "sh", "-c", script, "sh", *module])
