cmake_minimum_required(VERSION 3.21)
project(myriad VERSION 0.1.0 LANGUAGES C)

option(MYRIAD_WINDOW "Give myriad_app windows, through SDL2; without, it only writes files" ON)
option(MYRIAD_PROGRAMS "Build myriad, myriad-bench and the examples" ${PROJECT_IS_TOP_LEVEL})
option(MYRIAD_TESTS "Build the tests, and the programs that they run" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(PkgConfig REQUIRED)
include(cmake/Wgpu.cmake)
include(cmake/EmbedShaders.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Warnings.cmake)

add_subdirectory(src)

# Builds the programs of a folder into `destination`, as part of the target myriad_programs.
function(myriad_add_programs folder destination)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${destination}")
    add_subdirectory(${folder})
    get_directory_property(programs DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    add_dependencies(myriad_programs ${programs})
endfunction()

if(MYRIAD_PROGRAMS OR MYRIAD_TESTS)
    add_custom_target(myriad_programs)
    myriad_add_programs(cli bin)
    myriad_add_programs(bench bin)
    myriad_add_programs(examples examples)
endif()

if(MYRIAD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
