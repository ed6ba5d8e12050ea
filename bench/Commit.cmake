# Writes the commit of the checkout at SOURCE into the C file OUTPUT, if that would change it.
cmake_minimum_required(VERSION 3.21)
set(commit "")
if(EXISTS "${SOURCE}/.git")
    execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
        WORKING_DIRECTORY "${SOURCE}"
        OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
    set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "const char bench_commit[] = \"@commit@\";\n" @ONLY)
