find_package(Java 11 REQUIRED COMPONENTS Development)
include(UseJava)

# One jar for every JDK from 8 on. Newer compilers warn that 8 is old.
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -encoding UTF-8 -Xlint:all,-options -Werror)
file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.java)
add_jar(workloads SOURCES ${java_sources} OUTPUT_DIR ${share})
