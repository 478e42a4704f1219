# shellcheck shell=bash
# What scripts/long/dialects does with each server. Each listens on a Unix socket in a folder that is thrown away.

scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data
holder=8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57
waiter=65f2be5c-81f3-477f-818f-ce8b17d91cfc:311
started=()

stop_servers() {
    ((${#started[@]} == 0)) || { kill "${started[@]}" && wait "${started[@]}"; } || true
    started=()
}
trap 'stop_servers; rm -rf "$scratch"' EXIT

# A new folder, and the path of a socket in it.
new_socket() {
    folder=$(mktemp -d -p "$scratch")
    socket=$folder/socket
}

# start COMMAND...    and waits until it answers
start() {
    "$@" >"$folder/log" 2>&1 &
    started+=($!)
    for _ in {1..100}; do
        [[ $(redis PING 2>&1) != PONG ]] || return 0
        sleep 0.1
    done
    give_up "$1 did not start: $(cat "$folder/log")"
}

give_up() {
    say "FAILED: $*"
    exit 1
}

redis() {
    redis-cli -s "$socket" "$@"
}

# expect STATUS TEXT COMMAND [ARGUMENT...]    COMMAND may be two words
expect() {
    local output status=0 command
    read -ra command <<<"$3"
    output=$("${bin:?}/lockscope-cli" "${command[@]}" --url "unix://$socket" "${@:4}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] || give_up "${*:3} gave status $status: $output"
}

hold() {
    redis HSET "$1" "$holder" 1 >/dev/null
    redis PEXPIRE "$1" 600000 >/dev/null
}

tour_exact_names() {
    hold job
    redis RPUSH 'redisson_lock_queue:{job}' "$waiter" >/dev/null
    redis ZADD 'redisson_lock_timeout:{job}' 9000000000000 "$waiter" >/dev/null
    expect 0 "$holder" show job
    expect 0 job list job
    expect 0 Removed release job --waiter "$waiter" --reason tour --yes
    expect 1 'Nothing was changed' release job --owner "$waiter" --reason tour --yes
    expect 0 Released release job --owner "$holder" --reason tour --yes
    [[ $(redis EXISTS job) == 0 ]] || give_up "The lock is still there."
    expect 0 inside exec job -- echo inside
}

tour_listing() {
    # Enough keys for several pages.
    for number in {1..3000}; do
        echo "HSET cart:$number item 1"
    done | redis >/dev/null
    hold orders
    expect 0 Reached 'connections test'
    expect 0 orders list
    if [[ $(redis PEXPIRETIME orders) == ERR* ]]; then
        expect 3 'Release without --if-expires-at' release orders --owner "$holder" --if-expires-at 1 --reason tour --yes
    else
        expect 1 'another deadline' release orders --owner "$holder" --if-expires-at 1 --reason tour --yes
    fi
}

# Under LRU a listing must read every hash and leave its age alone, or else skip most of them.
tour_idle_times() {
    redis CONFIG SET maxmemory-policy allkeys-lru >/dev/null
    sleep 5
    if [[ $(redis CLIENT NO-TOUCH ON) != OK ]]; then
        expect 0 'keys were skipped' list
        return
    fi
    expect 0 '"skipped_keys": 0' list --json
    local least
    least=$(for number in {1..3000}; do echo "OBJECT IDLETIME cart:$number"; done | redis | sort -n | sed -n 1p)
    ((least >= 4)) || give_up "A hash has been idle for only $least s."
    say "CLIENT NO-TOUCH kept the idle times."
}

start_redis() {
    new_socket
    start "$1" --port 0 --unixsocket "$socket" --dir "$folder" --save ''
}

# tour_redis PROGRAM
tour_redis() {
    say "$("$1" --version)"
    start_redis "$1"
    tour_exact_names
    tour_listing
    tour_idle_times
    stop_servers
}

# tour_kvrocks PROGRAM yes|no
tour_kvrocks() {
    say "$("$1" --version), redis-cursor-compatible $2"
    new_socket
    start "$1" --unixsocket "$socket" --dir "$folder" --redis-cursor-compatible "$2"
    tour_exact_names
    tour_listing
    stop_servers
}

tour_twemproxy() {
    local nutcracker shards=()
    nutcracker=$(PATH=$PATH:/usr/sbin command -v nutcracker)
    say "$("$nutcracker" --version 2>&1 | sed -n 1p), before two shards"
    for name in a b; do
        start_redis redis-server
        shards+=("$socket:1 $name")
    done
    new_socket
    printf 'pool:\n  listen: %s\n  redis: true\n  hash_tag: "{}"\n  servers:\n' "$socket" >"$folder/pool.yml"
    printf '    - %s\n' "${shards[@]}" >>"$folder/pool.yml"
    start "$nutcracker" --conf-file "$folder/pool.yml" --stats-addr 127.0.0.1 --stats-port $((20000 + $$ % 10000)) \
        --output "$folder/log" --pid-file "$folder/pid"
    tour_exact_names
    expect 3 twemproxy list
    expect 3 twemproxy 'connections test'
    stop_servers
}
