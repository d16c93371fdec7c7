cmake_minimum_required(VERSION 3.20)
project(tare VERSION 0.1.0 LANGUAGES C CXX)

option(TARE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE TARE_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Werror
  -Wno-unused-parameter -Wno-missing-field-initializers -Wno-format-nonliteral)
if(TARE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/harness)

include(cmake/system.cmake)
include(cmake/libraries.cmake)

# One library per folder, made of the sources directly in it, and linked to the layers below it.
function(tare_layer name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$|_${other_os}\\.c$|/counters_(without_)?papi\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/pprof.pb-c.c ${generated}/pprof.pb-c.h
  COMMAND ${PROTOC} --c_out=${generated} -I ${PROJECT_SOURCE_DIR}/harness/base pprof.proto
  DEPENDS harness/base/pprof.proto)
add_library(pprof STATIC ${generated}/pprof.pb-c.c)
target_include_directories(pprof SYSTEM PUBLIC ${generated})
target_link_libraries(pprof PUBLIC PkgConfig::PROTOBUF)

tare_layer(base harness/base PkgConfig::JANSSON PkgConfig::UV PkgConfig::ARCHIVE PkgConfig::PCRE m)
tare_layer(stats harness/stats base Boost::headers)
tare_layer(placement harness/placement base PkgConfig::HWLOC)
tare_layer(jvm harness/jvm base)
tare_layer(jfr collectors/jfr base)
tare_layer(gclog collectors/gclog base)
tare_layer(profile collectors/profile jfr pprof)
tare_layer(collectors collectors profile gclog)
if(with_PAPI)
  target_sources(collectors PRIVATE collectors/counters_papi.c)
  target_link_libraries(collectors PUBLIC PkgConfig::PAPI)
else()
  target_sources(collectors PRIVATE collectors/counters_without_papi.c)
endif()
tare_layer(measure harness/measure jvm placement collectors stats)
tare_layer(script harness/script measure PkgConfig::LUA)
tare_layer(reports reports stats pprof PkgConfig::ZLIB PkgConfig::SQLITE)
tare_layer(cli harness/cli script reports)

add_executable(tare harness/cli/main.c)
target_link_libraries(tare PRIVATE cli)
list(JOIN libraries "\\n  " library_lines)
file(CONFIGURE OUTPUT ${generated}/built_with.h CONTENT
  "#define BUILT_WITH \"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} and the ${TARE_OS} back end:\\n  ${library_lines}\"\n")

# What tare loads at run time lies in share/, beside the program.
set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/harness/script/lua ${share}/lua SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenarios/lua ${share}/scenarios SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/reports/page ${share}/page SYMBOLIC)
if(NOT TARE_SANITIZE) # a JVM cannot load a sanitized library
  # The headers of the JDK that builds the jar. FindJNI would also demand AWT, which servers lack.
  find_package(Java 11 REQUIRED COMPONENTS Development)
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  cmake_path(GET javac PARENT_PATH jdk_programs)
  string(TOLOWER ${CMAKE_HOST_SYSTEM_NAME} system)
  set(jni_headers ${jdk_programs}/../include ${jdk_programs}/../include/${system})
  set(shipped_targets recipes native_calls)
  add_subdirectory(collectors/agent)
  add_subdirectory(workloads)
  if(TARE_OS STREQUAL linux)
    list(APPEND shipped_targets dose native_memory profiler)
  endif()
  if(with_BENCHMARK)
    add_subdirectory(collectors/machine)
    list(APPEND shipped_targets tare-kernel)
  endif()
  include(cmake/package.cmake)
endif()

add_subdirectory(tests)
