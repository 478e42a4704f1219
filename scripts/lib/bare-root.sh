# shellcheck shell=bash
# Bare Debian systems in folders, each with an ordinary user who may use sudo. Needs root.
# Everything is mounted in a namespace that ends with its command, so nothing is ever mounted in a folder as we see it.

# in_namespace COMMAND...    whatever it starts ends with it, and with us
in_namespace() {
    setpriv --pdeathsig KILL unshare --mount --pid --fork --kill-child "$@"
}

# bootstrap SUITE FOLDER
bootstrap() {
    local mirror options=(--variant=minbase --include=sudo)
    # shellcheck disable=SC2016 # apt expands it
    mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    [[ -n $mirror ]] || { say "apt knows no Debian mirror. Run apt-get update, or set MIRROR." && return 1; }
    if [[ -n ${CACHE:-} ]]; then
        install -d "$CACHE/$1"/{apt,ccache}
        chmod a+rwx "$CACHE/$1/ccache"
        options+=(--cache-dir="$CACHE/$1/apt")
    fi
    in_namespace debootstrap "${options[@]}" "$1" "$2" "$mirror"

    # What this machine needs to reach the mirror and Maven Central.
    cp /etc/hosts "$2/etc"
    apt-config dump Acquire::http Acquire::https >"$2/etc/apt/apt.conf.d/host"
    [[ ! -d /usr/local/share/ca-certificates ]] || cp -r /usr/local/share/ca-certificates "$2/usr/local/share"

    echo force-unsafe-io >"$2/etc/dpkg/dpkg.cfg.d/throwaway"
    echo "$1" >"$2/etc/debian_chroot"
    chroot "$2" useradd --create-home --shell /bin/bash user
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$2/etc/sudoers.d/user"
}

# Sets `work`, a folder for systems that goes when the script ends, and `checks` and `apt_install` for use inside them.
prepare_roots() {
    install_missing debootstrap debian-archive-keyring git
    [[ -z ${CACHE:-} ]] || CACHE=$(realpath --canonicalize-missing "$CACHE")
    # Only root may look inside, where there are set-user-id programs.
    work=$(mktemp --directory --tmpdir=/var/tmp lockscope-roots.XXXXXX)
    trap 'rm -rf --one-file-system "$work"' EXIT
    # shellcheck disable=SC2034 # for the scripts that source this. The installer starts no service, which would take a port.
    checks=/srv/tests/packaging apt_install='sudo /srv/scripts/lib/install-packages'
}

mount_and_enter() {
    local folder=$1 environment=(PATH=/usr/local/bin:/usr/bin:/bin CI=true)
    # sudo needs a file system that honours set-user-id, and some programs need / to be a mount.
    mount --bind "$folder" "$folder"
    mount --types proc proc "$folder/proc"
    mount --rbind /dev "$folder/dev"
    if [[ -n ${CACHE:-} ]]; then
        local cache
        cache=$CACHE/$(<"$folder/etc/debian_chroot")
        mount --bind --mkdir "$cache/ccache" "$folder/var/cache/ccache"
        mount --bind "$cache/apt" "$folder/var/cache/apt/archives"
        environment+=(CCACHE_DIR=/var/cache/ccache CCACHE_BASEDIR=/home/user)
    fi
    env -i "${environment[@]}" "$(command -v chroot)" "$folder" /usr/sbin/runuser --user user -- bash -euo pipefail -c "cd; $2"
}

# as_user FOLDER COMMANDS    in the user's home, with no locale and no display.
as_user() {
    say "In ${1##*/}: $2"
    CACHE=${CACHE:-} in_namespace bash -euc "$(declare -f mount_and_enter); mount_and_enter \"\$@\"" - "$@" </dev/null
}
