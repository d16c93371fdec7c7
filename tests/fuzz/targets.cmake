# A libFuzzer target under ASan and UBSan for each NAME_fuzz.c, and `fuzzers` for them all. Only
# clang has libFuzzer, so they are built by custom commands, whichever compiler builds tare.
file(GLOB fuzz_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_fuzz.c)

# This puts the sources into compile_commands.json, for clang-tidy and editors.
add_library(fuzz_entry_points OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(fuzz_entry_points PRIVATE script)

find_program(FUZZ_COMPILER clang)
if(NOT FUZZ_COMPILER)
  return()
endif()
set(fuzz_flags -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(fuzz_folder ${CMAKE_CURRENT_BINARY_DIR}/fuzz)
file(MAKE_DIRECTORY ${fuzz_folder})

function(fuzz_objects result)
  set(objects)
  foreach(source ${ARGN})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${path} name)
    set(object ${fuzz_folder}/${name}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${FUZZ_COMPILER} -std=c17 ${fuzz_flags} -MD -MF ${object}.d -c ${source} -o ${object}
              "-I$<JOIN:$<TARGET_PROPERTY:fuzz_entry_points,INCLUDE_DIRECTORIES>,;-I>"
              "-D$<JOIN:$<TARGET_PROPERTY:fuzz_entry_points,COMPILE_DEFINITIONS>,;-D>"
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Instrumenting ${path}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# The parsers are instrumented. Whatever else they call comes from the ordinary libraries.
set(parsers collectors/live/jcmd_answers.c collectors/live/perfdata.c harness/load/histogram.c
  harness/load/mix.c harness/launch/drivers/load_errors.c harness/launch/drivers/load_latencies.c)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)
foreach(layer base diagnosis gclog jfr model profile)
  get_target_property(sources ${layer} SOURCES)
  list(APPEND parsers ${sources})
endforeach()
fuzz_objects(objects ${parsers})
set(instrumented ${fuzz_folder}/parsers.a)
add_custom_command(OUTPUT ${instrumented}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${instrumented}
  COMMAND ${CMAKE_AR} rcs ${instrumented} ${objects}
  DEPENDS ${objects})
add_custom_target(fuzz_parsers DEPENDS ${instrumented})
add_dependencies(fuzz_parsers script)

set(ordinary script run schedule launch explain live load plan placement estimate os pprof)
list(TRANSFORM ordinary REPLACE ".+" "$<TARGET_FILE:\\0>")
separate_arguments(link_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")

add_custom_target(fuzzers)
foreach(source ${fuzz_sources})
  get_filename_component(name ${source} NAME_WE)
  fuzz_objects(object ${source})
  add_custom_command(
    OUTPUT ${fuzz_folder}/${name}
    COMMAND ${FUZZ_COMPILER} ${fuzz_flags} -o ${fuzz_folder}/${name} ${object} ${link_flags}
            -Wl,--as-needed,--start-group ${instrumented} ${ordinary} -Wl,--end-group
            ${JANSSON_LDFLAGS} ${ARCHIVE_LDFLAGS} ${PCRE_LDFLAGS} ${PROTOBUF_LDFLAGS} ${LUA_LDFLAGS}
            ${HWLOC_LDFLAGS} ${PAPI_LDFLAGS} -lm
    DEPENDS ${object} ${instrumented}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} DEPENDS ${fuzz_folder}/${name})
  add_dependencies(${name} fuzz_parsers)
  add_dependencies(fuzzers ${name})
endforeach()

add_executable(jfr_write_seeds EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/jfr/write_seeds.c)
target_link_libraries(jfr_write_seeds PRIVATE base)
add_dependencies(fuzzers jfr_write_seeds)
