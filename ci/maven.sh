# shellcheck shell=bash

# fetch_jar NAME COORDINATES SHA256: to build/NAME.jar.
fetch_jar() {
    local jar=build/$1.jar download=build/download/$1
    [[ -f $jar ]] && sha256sum --check --status <<<"$3  $jar" && return
    echo "Fetching $2" >&2
    rm -rf "$download"
    mvn --quiet --batch-mode org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy \
        -Dartifact="$2" -DoutputDirectory="$download"
    mv "$download"/*.jar "$download/fetched"
    sha256sum --check --quiet <<<"$3  $download/fetched"
    mkdir -p "${jar%/*}"
    mv "$download/fetched" "$jar"
}
