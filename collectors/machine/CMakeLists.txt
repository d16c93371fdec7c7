add_executable(tare-kernel main.c shim.cpp memory_kernels.c sharing_kernels.c system_kernels.c)
target_compile_options(tare-kernel PRIVATE -O3)
target_link_libraries(tare-kernel PRIVATE placement benchmark::benchmark Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(tare-kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${share})
