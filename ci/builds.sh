# shellcheck shell=bash
# For builds beside the main one, after ci/build.
source ci/conda.sh

# share_jars FOLDER [PLATFORM]: gives another build what ci/build fetched.
share_jars() {
    mkdir -p "$1"/{share,jmh}
    cp -u build/share/{h2,lucene,hdrhistogram,otel}.jar "$1/share"
    cp -u build/jmh/jmh.jar "$1/jmh"
    [[ ! ${2:-} ]] || unzip -qjo build/share/async-profiler.jar "$2/libasyncProfiler.so" -d "$1/share"
}

# configure_with_toolchain FOLDER [ARGUMENT…]: for glibc 2.28. This shell keeps the toolchain.
configure_with_toolchain() {
    install_toolchain
    eval "$(toolchain_settings)"
    share_jars "$1" linux-x64
    cmake -S . -B "$@" -G Ninja --log-level=WARNING >/dev/null
}
