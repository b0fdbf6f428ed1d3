#!/bin/sh
# private-host.sh COMMAND...: runs it on a host with its own network, name and name service.
# It makes its files in the current folder. No packet can leave this network.
set -eu
if [ "${IS_PRIVATE_HOST-}" != yes ]; then
    IS_PRIVATE_HOST=yes exec unshare --map-root-user --mount --net --uts sh "$0" "$@"
fi
PATH=$PATH:/usr/sbin:/sbin

ip link set lo up
ip link add wire address 02:00:00:00:00:01 mtu 1400 type veth peer name idle
ip link set wire addrgenmode none up
ip link set idle addrgenmode none up
ip address add 10.1.0.1/24 broadcast + dev wire
ip address add 10.2.0.1/16 dev wire label wire:1
ip address add fd01::1/64 dev wire nodad
ip address add fe80::1/64 dev wire nodad

hostname board
printf '127.0.0.1 localhost\n10.1.0.1 board\n' >hosts
printf '#old:x:0:0::/old:\n' >passwd
printf 'hosts: files dns [SUCCESS=return] mock\npasswd: files mock\n' >nsswitch.conf
printf 'nameserver 127.0.0.1\n' >resolv.conf
for file in hosts passwd nsswitch.conf resolv.conf; do
    mount --bind "$file" "/etc/$file"
done
cc -shared -fPIC -Wall -Werror -o libnss_mock.so.2 "$(dirname "$0")/name-service.c"
LD_LIBRARY_PATH=$PWD exec "$@"
