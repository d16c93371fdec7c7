# A libFuzzer target under ASan and UBSan for each READER_fuzz.c, and `fuzzers` for them all. Only
# clang has libFuzzer, so they are built by custom commands, whichever compiler builds tare.
file(GLOB fuzz_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_fuzz.c)

# This puts the sources into compile_commands.json, for clang-tidy and editors.
add_library(fuzz_entry_points OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(fuzz_entry_points PRIVATE base)

find_program(FUZZ_COMPILER clang)
if(NOT FUZZ_COMPILER)
  return()
endif()
set(fuzz_flags -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)

function(fuzz_objects result)
  set(objects)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fuzz)
  foreach(source ${ARGN})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${path} name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/fuzz/${name}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${FUZZ_COMPILER} -std=c17 ${fuzz_flags} -MD -MF ${object}.d -c ${source} -o ${object}
              "-I$<JOIN:$<TARGET_PROPERTY:base,INCLUDE_DIRECTORIES>,;-I>"
              "-D$<JOIN:$<TARGET_PROPERTY:base,COMPILE_DEFINITIONS>,;-D>"
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Instrumenting ${path}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

get_target_property(base_sources base SOURCES)
get_target_property(diagnosis_sources diagnosis SOURCES)
fuzz_objects(base_objects ${base_sources} ${diagnosis_sources})
# Two targets that each built these would race under make.
add_custom_target(fuzz_base DEPENDS ${base_objects})

add_custom_target(fuzzers)
foreach(source ${fuzz_sources})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE _fuzz "" reader ${name})
  get_target_property(reader_sources ${reader} SOURCES)
  fuzz_objects(objects ${source} ${reader_sources})
  set(program ${CMAKE_CURRENT_BINARY_DIR}/fuzz/${name})
  add_custom_command(
    OUTPUT ${program}
    COMMAND ${FUZZ_COMPILER} ${fuzz_flags} -o ${program} ${objects} ${base_objects}
            ${JANSSON_LDFLAGS} ${ARCHIVE_LDFLAGS} ${PCRE_LDFLAGS} -lm
    DEPENDS ${objects} ${base_objects}
    VERBATIM)
  add_custom_target(${name} DEPENDS ${program})
  add_dependencies(${name} fuzz_base)
  add_dependencies(fuzzers ${name})
endforeach()

add_executable(jfr_write_seeds EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/jfr/write_seeds.c)
target_link_libraries(jfr_write_seeds PRIVATE base)
add_dependencies(jfr_fuzz jfr_write_seeds)
