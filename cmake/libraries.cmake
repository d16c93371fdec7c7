# Finds the libraries, and lists them in `libraries` for `tare --version`.
option(TARE_PAPI "Count hardware events with PAPI, if it is found" ON)
option(TARE_JEMALLOC "Offer jemalloc as an allocator, if it is found" ON)
option(TARE_BENCHMARK "Build tare machine's kernels with Google Benchmark, if it is found" ON)

if(POLICY CMP0167) # Boost's headers alone come without a BoostConfig.cmake
  cmake_policy(SET CMP0167 OLD)
endif()
find_package(Boost REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_program(PROTOC NAMES protoc-c protoc REQUIRED) # protobuf-c 1.5 may be only a plug-in
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
set(libraries "Lua ${LUA_VERSION}" "Boost.Math ${Boost_VERSION}")
foreach(library JANSSON:jansson ARCHIVE:libarchive PCRE:libpcre2-8 SQLITE:sqlite3
        HWLOC:hwloc PROTOBUF:libprotobuf-c ZLIB:zlib CURL:libcurl)
  string(REGEX MATCH "(.*):(.*)" parts ${library})
  set(prefix ${CMAKE_MATCH_1})
  set(module ${CMAKE_MATCH_2})
  pkg_check_modules(${prefix} REQUIRED IMPORTED_TARGET ${module})
  list(APPEND libraries "${module} ${${prefix}_VERSION}")
endforeach()
if(HWLOC_VERSION VERSION_LESS 2.4)
  message(FATAL_ERROR "tare needs hwloc 2.4 or later, and found ${HWLOC_VERSION}")
endif()

if(TARE_OS STREQUAL linux)
  pkg_check_modules(PAPI QUIET IMPORTED_TARGET papi)
  find_library(JEMALLOC libjemalloc.so.2)
  find_package(benchmark QUIET)
endif()

# Sets with_NAME.
macro(tare_optional name found title version use)
  if(TARE_${name} AND ${found})
    set(with_${name} ON)
    list(APPEND libraries "${title} ${version}")
  else()
    list(APPEND libraries "no ${title}, so ${use} unavailable")
  endif()
endmacro()
tare_optional(PAPI PAPI_FOUND PAPI "${PAPI_VERSION}" "hardware counters are")
tare_optional(JEMALLOC JEMALLOC jemalloc "of the system" "that allocator is")
tare_optional(BENCHMARK benchmark_FOUND "Google Benchmark" "${benchmark_VERSION}"
  "the kernels of tare machine are")
