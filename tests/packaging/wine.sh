# shellcheck shell=bash
# Unpacks the zip that is the script's first argument in a new Wine, and starts a Redis server with and without TLS.

# shellcheck source=tests/packaging/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

export LC_ALL=C.UTF-8 WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
# The server of this prefix, and with it every program that runs there.
trap 'wineserver --kill || true; kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
mkdir "$WINEPREFIX"
wineserver --persistent
wineboot --init &>/dev/null
wine winecfg -v win10

home="$WINEPREFIX/drive_c/My Tools/锁 工具"
mkdir -p "$home"
unzip -q "$1" -d "$home"
mv "$home"/*/* "$home"
cd "$home" || exit

cli() {
    wine lockscope-cli.exe "$@"
}

free_port() {
    local port
    until port=$((20000 + RANDOM % 10000)) && ! grep -qs ":$(printf %04X "$port") " /proc/net/tcp{,6}; do :; done
    echo "$port"
}

for party in server other; do
    openssl req -x509 -newkey rsa:2048 -nodes -subj "/CN=$party" -addext subjectAltName=IP:127.0.0.1 \
        -keyout "$party 钥匙.pem" -out "$party 证书.pem" 2>/dev/null
done
port=$(free_port)
tls_port=$(free_port)
redis-server --bind 127.0.0.1 --port "$port" --save '' --unixsocket "$scratch/redis.sock" --tls-port "$tls_port" \
    --tls-cert-file 'server 证书.pem' --tls-key-file 'server 钥匙.pem' --tls-ca-cert-file 'other 证书.pem' \
    --tls-auth-clients optional >/dev/null &

redis() {
    redis-cli -s "$scratch/redis.sock" "$@"
}

eventually redis ping
# Wine starts its desktop anew whenever no program is running, which takes seconds.
wine lockscope-cli.exe watch --url "redis://127.0.0.1:$port/8" &>/dev/null &
# shellcheck disable=SC2034 # for the scripts that source this
url=redis://127.0.0.1:$port owner=8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57
