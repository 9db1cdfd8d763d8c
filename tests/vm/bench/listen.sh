#!/bin/bash
# Runs the host's shell commands, one a line in base64, and relays the box's replies to it.

until [[ -e /dev/virtio-ports/shell && -e /dev/virtio-ports/replies ]]; do sleep 0.1; done
cat <>/run/replies >/dev/virtio-ports/replies &
exec <>/dev/virtio-ports/shell >&0

while read -r command; do
    bash -ec "$(base64 --decode <<<"$command")" </dev/null &>/run/output
    echo "$? $(base64 --wrap=0 /run/output)"
done
