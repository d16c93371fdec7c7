# shellcheck shell=bash
# Programs that Debian lacks come from conda-forge, and live outside the build folder.

data_folder=${XDG_DATA_HOME:-$HOME/.local/share}/tare

# conda_install FOLDER ARGUMENT…: installs below $data_folder.
conda_install() {
    local folder=$data_folder/$1
    shift
    if ! command -v micromamba >/dev/null; then
        echo "Cannot install ${*: -1}: put micromamba on PATH and run this again." >&2
        return 1
    fi
    echo "Installing ${*: -1} in $folder" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
}
