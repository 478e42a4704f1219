# shellcheck shell=bash

set -euo pipefail

# add_licences DOC_FOLDER [PACKAGE...]    the notices of what is compiled into a program, and of the packages named
add_licences() {
    local package
    for package in libcli11-dev qcoro-qt6-dev libexpected-dev "${@:2}"; do
        install -D "/usr/share/doc/$package/copyright" "$1/licences/$package" --mode=644
    done
}
