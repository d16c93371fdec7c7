add_library(dose MODULE dose.c)
target_link_libraries(dose PRIVATE Threads::Threads)
set_target_properties(dose PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${share})

# The headers of the JDK that builds the jar. FindJNI would also demand AWT, which servers lack.
find_package(Java REQUIRED COMPONENTS Development)
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(GET javac PARENT_PATH jdk_programs)
add_library(recipes MODULE recipes.c)
target_include_directories(recipes SYSTEM PRIVATE
  ${jdk_programs}/../include ${jdk_programs}/../include/linux)
set_target_properties(recipes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${share})
