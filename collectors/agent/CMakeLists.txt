add_library(recipes MODULE recipes.c)
target_include_directories(recipes SYSTEM PRIVATE ${jni_headers})
# System.loadLibrary looks for a .dylib on macOS, where a module would be a .so.
set_target_properties(recipes PROPERTIES
  SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX} LIBRARY_OUTPUT_DIRECTORY ${share})

add_library(retransform MODULE retransform.c)
target_include_directories(retransform SYSTEM PRIVATE ${jni_headers})
set_target_properties(retransform PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${share})

if(NOT TARE_OS STREQUAL linux)
  return()
endif()

foreach(agent dose native_memory)
  add_library(${agent} MODULE ${agent}.c)
  target_link_libraries(${agent} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${agent} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${share})
endforeach()

file(REMOVE ${share}/libjemalloc.so.2)
if(with_JEMALLOC)
  file(CREATE_LINK ${JEMALLOC} ${share}/libjemalloc.so.2 SYMBOLIC)
endif()

file(GLOB profiler_sources CONFIGURE_DEPENDS profiler/*.c)
add_library(profiler MODULE ${profiler_sources} ${PROJECT_SOURCE_DIR}/harness/base/profile_type.c)
target_include_directories(profiler SYSTEM PRIVATE ${jni_headers})
target_link_libraries(profiler PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m rt)
# Binding a symbol at its first call would take the loader's lock, also in a signal handler.
target_link_options(profiler PRIVATE LINKER:-z,now)
set_target_properties(profiler PROPERTIES
  OUTPUT_NAME tare C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${share})
