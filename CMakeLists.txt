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
add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter -Wformat=2 -Wno-format-nonliteral -Werror)
if(TARE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/harness)

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2)
pkg_check_modules(PAPI REQUIRED IMPORTED_TARGET papi)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54)

# One library per folder, made of the sources directly in it, and linked to the layers below it.
function(tare_layer name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

tare_layer(base harness/base PkgConfig::JANSSON PkgConfig::UV PkgConfig::ARCHIVE m)

# Each folder under collectors/ reads one kind of file.
file(GLOB reader_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/collectors collectors/*/*.c)
list(TRANSFORM reader_sources REPLACE "/.*" "" OUTPUT_VARIABLE readers)
list(REMOVE_DUPLICATES readers)
foreach(reader ${readers})
  tare_layer(${reader} collectors/${reader} base)
endforeach()

tare_layer(cli harness/cli base ${readers})

add_executable(tare harness/cli/main.c)
target_link_libraries(tare PRIVATE cli)

add_subdirectory(tests)
