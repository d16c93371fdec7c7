# shellcheck shell=bash
# What apt cannot give comes from conda-forge, and lives outside the build folder.

data_folder=${XDG_DATA_HOME:-$HOME/.local/share}/tare
toolchain=$data_folder/toolchain
# shellcheck disable=SC2034 # for the scripts that run on it
old_glibc=$toolchain/x86_64-conda-linux-gnu/sysroot/lib64
# Without root, ci/install writes here how to find what it installed.
environment_file=build/environment.sh

# conda_install FOLDER ARGUMENT…: installs below $data_folder, unless just that is there.
conda_install() {
    local folder=$data_folder/$1
    shift
    ! grep -qsxF -- "$*" "$folder/installed.txt" || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Cannot install $folder: put micromamba on PATH and run this again." >&2
        return 1
    fi
    echo "Installing $folder from conda-forge" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 &&
        echo "$*" >"$folder/installed.txt"
}

# conda_install_jdk MAJOR: without its dependencies, which only windows and fonts need.
conda_install_jdk() {
    conda_install "jdks/$1" --no-deps "openjdk=$1"
}

# A compiler and all the libraries, for glibc 2.28 and later. Clang 14 does not find the C++
# headers of a later GCC, and the other libarchive links GPL code.
install_toolchain() {
    CONDA_OVERRIDE_GLIBC=2.28 conda_install toolchain sysroot_linux-64=2.28 binutils gcc=12.2 gxx=12.2 \
        cmake=3 ninja patchelf pkg-config unzip benchmark cmocka jansson 'libarchive=*=lgpl*' \
        libboost-headers libcurl libhwloc libjemalloc libsqlite libxml2-devel lua=5.4 papi pcre2 \
        protobuf-c zlib
}

# Prints the commands that make CMake use it.
toolchain_settings() {
    printf 'export %s=%q\n' CC "$toolchain/bin/gcc" CXX "$toolchain/bin/g++" CMAKE_PREFIX_PATH "$toolchain" \
        PKG_CONFIG_LIBDIR "$toolchain/lib/pkgconfig" LDFLAGS "-Wl,--disable-new-dtags,-rpath,$toolchain/lib"
    path_setting "$toolchain"
}

# path_setting PREFIX
path_setting() {
    # shellcheck disable=SC2016 # it is expanded when it is sourced
    printf 'export PATH=%q:$PATH\n' "$1/bin"
}

use_environment() {
    # shellcheck source=/dev/null
    [[ ! -f $environment_file ]] || source "$environment_file"
}
