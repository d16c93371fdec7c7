# shellcheck shell=bash
# For tests of a tare that was installed and moved, and is run by a user who is not root.
# shellcheck source=tests/lib/overhead.sh
source "$(dirname "${BASH_SOURCE[0]}")/overhead.sh"

# install_in FOLDER: sets $installed to it, and $tare to a script that runs it as such a user.
install_in() {
    installed=$scratch/$1 tare=$scratch/as-user
    cmake --install "$root/build" --prefix "$scratch/first" >/dev/null
    mv "$scratch/first" "$installed"
    chmod 777 "$scratch"
    local become=
    ((EUID)) || become="setpriv --reuid=65534 --regid=65534 --clear-groups"
    printf '#!/usr/bin/env bash\nHOME=%q exec %s %q "$@"\n' "$scratch" "$become" \
        "$installed/bin/tare" >"$tare"
    chmod +x "$tare"
}
