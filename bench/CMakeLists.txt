# Each rows/NAME.c defines `const bench_row bench_row_NAME`, and needs no mention anywhere else.
file(GLOB rows CONFIGURE_DEPENDS rows/*.c)
set(declarations "")
set(addresses "")
foreach(path IN LISTS rows)
    get_filename_component(name "${path}" NAME_WE)
    string(APPEND declarations "extern const bench_row bench_row_${name};\n")
    string(APPEND addresses "&bench_row_${name}, ")
endforeach()
file(CONFIGURE OUTPUT rows.c @ONLY CONTENT
    "#include \"bench.h\"\n@declarations@const bench_row *const bench_rows[] = {@addresses@NULL};\n")

set(commit "${CMAKE_CURRENT_BINARY_DIR}/commit.c")
add_custom_target(myriad_bench_commit
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${commit}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/Commit.cmake"
    BYPRODUCTS "${commit}"
    COMMENT "Reading the commit"
    VERBATIM)

# It is linked statically because baselines use functions that the shared library hides.
file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
file(GLOB shaders CONFIGURE_DEPENDS *.wgsl */*.wgsl)
add_executable(myriad_bench ${sources} "${CMAKE_CURRENT_BINARY_DIR}/rows.c" "${commit}")
add_dependencies(myriad_bench myriad_bench_commit)
set_target_properties(myriad_bench PROPERTIES OUTPUT_NAME myriad-bench)
myriad_strict_warnings(myriad_bench)
myriad_embed_shaders(myriad_bench bench_shaders.h ${shaders})
target_include_directories(myriad_bench PRIVATE .
    "${PROJECT_BINARY_DIR}/src/generated/myriad_objects")
target_link_libraries(myriad_bench PRIVATE myriad_app_static PkgConfig::MYRIAD_FORMATS)
