#!/bin/sh
# Runs as the first process of new network, mount, host-name and PID namespaces, in the scratch folder.
# OpenClaw gets loopback as its only network and sees only neutral paths.
set -e
ip link set lo up
hostname demo
mkdir -p opt/app/node_modules opt/mcp opt/node opt/clawback opt/cache
mount --bind "$OPENCLAW/node_modules" opt/app/node_modules
mount --bind "$MCP_SERVERS" opt/mcp
mount --bind "$NODE" opt/node
mount --rbind "$REPO" opt/clawback
mount --bind "$COMPILE_CACHE" opt/cache
mkdir -p opt/cache/jiti
ln -s /opt/cache/jiti tmp/jiti
mount --rbind opt /opt
mount --no-canonicalize --bind home /home
mount --no-canonicalize --bind tmp /tmp
cd /home/demo
exec /opt/node/bin/node /opt/clawback/tests/live/sandbox/main.mjs
