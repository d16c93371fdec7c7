include(UseJava)

# One jar for every JDK from 8 on. Newer compilers warn that 8 is old.
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -encoding UTF-8 -Xlint:all,-options,-classfile -Werror)
file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.java)
add_jar(workloads SOURCES ${java_sources} OUTPUT_DIR ${share}
  INCLUDE_JARS ${share}/lucene.jar ${share}/hdrhistogram.jar ${PROJECT_BINARY_DIR}/jmh/jmh.jar)

add_library(native_calls MODULE tare/stress/native_calls.c)
target_include_directories(native_calls SYSTEM PRIVATE ${jni_headers})
set_target_properties(native_calls PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${share})

# What --bundle packs, so that a recipe or a replay can be built without tare.
file(REMOVE_RECURSE ${share}/recipe-sources)
foreach(class Replay Pool Classes)
  configure_file(tare/replay/${class}.java ${share}/recipe-sources/tare/replay/${class}.java COPYONLY)
endforeach()
list(FILTER java_sources INCLUDE REGEX "^tare/causes/|/WhiteBox\\.java$")
foreach(source ${java_sources})
  configure_file(${source} ${share}/recipe-sources/${source} COPYONLY)
endforeach()
configure_file(../collectors/agent/recipes.c ${share}/recipe-sources/recipes.c COPYONLY)
list(JOIN java_sources "\n" java_list)
file(WRITE ${share}/recipe-sources/java-files.txt "${java_list}\n")
