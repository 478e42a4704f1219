# shellcheck shell=bash
# What the scripts share. Sourcing it leaves the working directory alone.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # for the scripts that source this
bin=$root/build/release/bin
# The exit status of scripts/prepare-redisson when it cannot get the jars.
not_fetched=77

# Debian's names.
cli_packages=(
    g++ cmake ninja-build pkg-config ccache
    qt6-base-dev libqt6sql6-sqlite qcoro-qt6-dev qtkeychain-qt6-dev
    libhiredis-dev libexpected-dev libcli11-dev libtomlplusplus-dev libboost-dev libyaml-cpp-dev libmicrohttpd-dev
)
window_packages=(
    qt6-svg-dev qt6-qpa-plugins libgl-dev fonts-dejavu-core libqcustomplot-dev libqcustomplot2.1-qt6
    qt6-tools-dev qt6-l10n-tools qt6-translations-l10n fonts-wqy-microhei
    redis-server redis-tools
)
# Homebrew's names for both. It has no QCustomPlot.
homebrew_packages=(cmake ninja qt qcoro6 qtkeychain hiredis tl-expected cli11 tomlplusplus boost yaml-cpp
    libmicrohttpd redis)
packaging_packages=(dpkg-dev file patchelf libsecret-1-0)

# On standard error, so that standard output holds only what a program prints.
say() {
    printf '==> %s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null
}

# choose_parts 'ALL PARTS' [PART...]    sets `parts` to those named, or else to all
choose_parts() {
    local part
    parts=("${@:2}")
    ((${#parts[@]} > 0)) || read -ra parts <<<"$1"
    for part in "${parts[@]}"; do
        if [[ " $1 " != *" $part "* ]]; then
            say "There is no \"$part\". Choose from: $1"
            exit 2
        fi
    done
}

# install_missing PACKAGE...
install_missing() {
    local wanted=("$@") missing=() package
    if [[ $OSTYPE == darwin* ]]; then
        say "Nothing is installed for you here. You need: brew install ${homebrew_packages[*]}"
        say "You also need the source of QCustomPlot 2.1, from qcustomplot.com, in the folder that QCustomPlot_ROOT names."
        return
    elif ! has apt-get; then
        say "There is no apt here, so nothing is installed. You need what Debian calls: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    say "Installing ${missing[*]}"
    if ((EUID == 0)); then
        "$root/scripts/lib/install-packages" "${missing[@]}" >&2
    elif has sudo; then
        sudo "$root/scripts/lib/install-packages" "${missing[@]}" >&2
    else
        say "That takes root, and there is no sudo. As root, run: $root/scripts/lib/install-packages ${missing[*]}"
        return 1
    fi
}

# Installs those of the build's packages, and of the ones named, that are missing.
need_packages() {
    install_missing "${cli_packages[@]}" "${window_packages[@]}" "$@"
    # From this version on, Qt's SVG plugins are a package of their own.
    if has apt-get && dpkg --compare-versions "$(dpkg-query --show --showformat='${Version}' qt6-svg-dev)" ge 6.7.2-5; then
        install_missing qt6-svg-plugins
    fi
}

need_test_packages() {
    local packages=(librapidcheck-dev liblua5.1-0-dev parallel openssl openssh-client)
    packages+=(openssh-server nutcracker dbus-daemon gnome-keyring libsecret-tools prometheus)
    packages+=("${packaging_packages[@]}" desktop-file-utils man-db bash-completion zsh fish)
    # A JDK or Maven from anywhere else will do.
    has javac || packages+=(default-jdk-headless)
    has mvn || packages+=(maven)
    need_packages "${packages[@]}" "$@"
}

# need_conda_program FOLDER PACKAGE    installs it from conda-forge into build/servers, and sets `program` to its path
need_conda_program() {
    local folder=$root/build/servers/$1
    program=$folder/bin/${2%%[>=]*}
    [[ ! -x $program ]] || return 0
    has micromamba || { say "Fetching $2 takes micromamba, which is not installed." && exit 1; }
    say "Installing $2 from conda-forge into $folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$2"
}

# configure PRESET [CMAKE OPTION...]
configure() {
    cmake -S "$root" --log-level=WARNING --preset "$@" >&2
}

# build PRESET [TARGET...]
build() {
    say "Building in build/$1"
    # Ninja's default of two more jobs than cores only costs memory here.
    cmake --build "$root/build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || sysctl -n hw.ncpu)}" -- "${@:2}" >&2
}

# prepare_tests [TARGET...]
prepare_tests() {
    need_test_packages
    local status=0
    "$root/scripts/prepare-redisson" || status=$?
    # Without Maven Central, what needs Redisson says so itself.
    ((status == 0 || status == not_fetched)) || return "$status"
    configure release -DLOCKSCOPE_TESTS=ON
    build release "$@"
}

# run_tests PRESET [CTEST OPTION...]
run_tests() {
    # Tests mostly wait for leases to run out, so more of them run at once than there are cores.
    ctest --test-dir "$root/build/$1" --parallel "${CTEST_PARALLEL_LEVEL:-$((2 * $(nproc)))}" \
        --output-on-failure --no-tests=error "${@:2}"
}
