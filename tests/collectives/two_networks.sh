#!/usr/bin/env bash
# usage: two_networks.sh SCENARIOS. Two ranks, each in a network of its own, joined by a virtual cable.
# Both networks are made here and end here, so the machine's own is not touched.
set -euo pipefail
scenarios=$1
if [[ ${2-} != inside ]]; then
  unshare --map-root-user --net ip link add near type veth peer name far 2>/dev/null || exit 77
  exec unshare --map-root-user --net "$0" "$scenarios" inside
fi

work=$(mktemp -d)
unshare --net sleep 100 &
holder=$!
trap 'kill $holder; rm -rf "$work"' EXIT
while [[ /proc/$holder/ns/net -ef /proc/$$/ns/net ]]; do sleep 0.01; done
far() { nsenter --target $holder --net "$@"; }
ip link add near type veth peer name far netns $holder
ip address add 198.51.100.1/24 dev near
far ip address add 198.51.100.2/24 dev far
for link in lo near; do ip link set $link up; done
for link in lo far; do far ip link set $link up; done

export RANKS=2 DEVICE=0 HCCL_CONNECT_TIMEOUT=20
ROOT=$work/root RANK=0 HCCL_IF_IP=198.51.100.1 "$scenarios" rank/sum >"$work/near" &
[[ $(ROOT=$work/root RANK=1 HCCL_SOCKET_IFNAME=^lo far "$scenarios" rank/sum) == 3 ]]
wait $!
[[ $(<"$work/near") == 3 ]]

# With no address named, they cannot meet, and both say why.
export ROOT=$work/hidden HCCL_CONNECT_TIMEOUT=1
RANK=0 "$scenarios" rank/sum >"$work/near" &
RANK=1 far "$scenarios" rank/sum | grep 'cannot be reached.*HCCL_IF_IP'
wait $!
grep 'ranks .1. of 2 have not joined.*HCCL_IF_IP' "$work/near"

# They meet, but the far one names an address to which the near one has no route. In Gloo the lower one listens.
far ip address add 192.0.2.2/32 dev lo
export ROOT=$work/unreachable HCCL_CONNECT_TIMEOUT=2
RANK=0 HCCL_IF_IP=198.51.100.1 timeout 30 "$scenarios" rank/sum >"$work/near" &
RANK=1 HCCL_IF_IP=192.0.2.2 far timeout 30 "$scenarios" rank/sum | grep 'rank 0 cannot be reached'
wait $!
grep 'rank 1 cannot be reached' "$work/near"
