# Defines the target myriad::wgpu, from the first of:
#   1. the folder MYRIAD_WGPU_DIR, or else an installed copy of the right version;
#   2. conda-forge's packages, if micromamba, mamba or conda is on the PATH;
#   3. its makers' release archive.
# The last two go into the build folder.
set(MYRIAD_WGPU_DIR "$ENV{MYRIAD_WGPU_DIR}" CACHE PATH
    "Folder holding wgpu-native's include/ and lib/; empty: find or fetch it")

# Its C API changes from release to release, so only this one will do.
set(MYRIAD_WGPU_VERSION 27.0.4.0)
set(MYRIAD_WEBGPU_HEADERS_VERSION 0.0.0.2024.11.12.bac5208)

# Sets `result` to the version that a copy reports when run, or to "unknown".
function(myriad_wgpu_version result includes library)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/wgpu-version")
    file(WRITE "${folder}/version.c" [[
        #include <stdio.h>
        #include <wgpu.h>
        int main(void) {
            unsigned v = wgpuGetVersion();
            return printf("%u.%u.%u.%u", v >> 24, v >> 16 & 255, v >> 8 & 255, v & 255) < 0;
        }]])
    get_filename_component(library_folder "${library}" DIRECTORY)
    set(path "$ENV{PATH}")
    if(WIN32)
        set(ENV{PATH} "${library_folder};${library_folder}/../bin;${path}")
    endif()
    try_run(MYRIAD_WGPU_PROBE_STATUS MYRIAD_WGPU_PROBE_BUILT "${folder}" "${folder}/version.c"
        CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${includes}" LINK_LIBRARIES "${library}"
        RUN_OUTPUT_VARIABLE version)
    set(ENV{PATH} "${path}")
    if(NOT MYRIAD_WGPU_PROBE_BUILT OR NOT MYRIAD_WGPU_PROBE_STATUS EQUAL 0)
        set(version unknown)
    endif()
    set(${result} "${version}" PARENT_SCOPE)
endfunction()

# Looks in a folder, or in the system's places if it is empty. Sets wgpu_includes and wgpu_library,
# or else wgpu_problem.
function(myriad_wgpu_find folder)
    if(folder)
        set(include_places PATHS "${folder}/include" "${folder}/Library/include"
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
        set(library_places PATHS "${folder}/lib" "${folder}/Library/lib"
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    endif()
    find_path(found_wgpu_h wgpu.h ${include_places} PATH_SUFFIXES webgpu NO_CACHE)
    find_path(found_webgpu_h webgpu.h ${include_places} PATH_SUFFIXES webgpu NO_CACHE)
    find_library(found_library NAMES wgpu_native.dll wgpu_native ${library_places} NO_CACHE)
    if(NOT found_wgpu_h OR NOT found_webgpu_h OR NOT found_library)
        set(wgpu_problem "it lacks wgpu.h, webgpu.h or the wgpu_native library" PARENT_SCOPE)
        return()
    endif()
    set(includes "${found_wgpu_h}" "${found_webgpu_h}")
    list(REMOVE_DUPLICATES includes)
    if(NOT CMAKE_CROSSCOMPILING)
        myriad_wgpu_version(version "${includes}" "${found_library}")
        if(NOT version STREQUAL MYRIAD_WGPU_VERSION)
            set(wgpu_problem "the version of ${found_library} is ${version}" PARENT_SCOPE)
            return()
        endif()
    endif()
    set(wgpu_includes "${includes}" PARENT_SCOPE)
    set(wgpu_library "${found_library}" PARENT_SCOPE)
endfunction()

function(myriad_wgpu_fetch_conda folder)
    find_program(found_conda NAMES micromamba mamba conda NO_CACHE)
    if(NOT found_conda OR CMAKE_CROSSCOMPILING)
        return()
    endif()
    message(STATUS "Fetching wgpu-native ${MYRIAD_WGPU_VERSION} with ${found_conda}")
    file(REMOVE_RECURSE "${folder}")
    # Without --no-deps, conda's C++ run-time would come too, and hide the one that drivers need.
    execute_process(
        COMMAND "${found_conda}" create --yes --quiet --prefix "${folder}" --no-deps
                --override-channels --channel conda-forge "wgpu-native=${MYRIAD_WGPU_VERSION}"
                "webgpu-headers=${MYRIAD_WEBGPU_HEADERS_VERSION}"
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
        message(STATUS "That failed:\n${output}")
    endif()
endfunction()

function(myriad_wgpu_fetch_archive folder)
    string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
    string(REPLACE amd64 x86_64 processor "${processor}")
    string(REPLACE arm64 aarch64 processor "${processor}")
    if(APPLE)
        set(target macos-${processor})
    elseif(MSVC)
        set(target windows-${processor}-msvc)
    elseif(WIN32)
        set(target windows-${processor}-gnu)
    else()
        set(target linux-${processor})
    endif()
    set(releases https://github.com/gfx-rs/wgpu-native/releases/download)
    set(url "${releases}/v${MYRIAD_WGPU_VERSION}/wgpu-${target}-release.zip")
    message(STATUS "Fetching ${url}")
    file(REMOVE_RECURSE "${folder}")
    file(DOWNLOAD "${url}" "${folder}/release.zip" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
    list(POP_FRONT status code)
    if(code EQUAL 0)
        file(ARCHIVE_EXTRACT INPUT "${folder}/release.zip" DESTINATION "${folder}")
    else()
        message(STATUS "That failed: ${status}")
    endif()
    file(REMOVE "${folder}/release.zip")
endfunction()

function(myriad_wgpu_resolve)
    set(fetched "${PROJECT_BINARY_DIR}/wgpu-native")
    myriad_wgpu_find("${MYRIAD_WGPU_DIR}")
    if(MYRIAD_WGPU_DIR AND NOT wgpu_library)
        message(FATAL_ERROR "MYRIAD_WGPU_DIR (${MYRIAD_WGPU_DIR}) must hold wgpu-native "
                            "${MYRIAD_WGPU_VERSION}, but ${wgpu_problem}.")
    endif()
    if(NOT wgpu_library)
        myriad_wgpu_find("${fetched}")
    endif()
    foreach(source conda archive)
        if(NOT wgpu_library)
            cmake_language(CALL myriad_wgpu_fetch_${source} "${fetched}")
            myriad_wgpu_find("${fetched}")
        endif()
    endforeach()
    if(NOT wgpu_library)
        message(FATAL_ERROR "Could not get wgpu-native ${MYRIAD_WGPU_VERSION}. Unpack its release "
                            "archive, and set MYRIAD_WGPU_DIR to that folder.")
    endif()
    message(STATUS "Using ${wgpu_library}")
    if(wgpu_library MATCHES "\\.so$")
        # It has no SONAME, so programs would otherwise record its whole path, and could not move.
        add_library(myriad::wgpu SHARED IMPORTED GLOBAL)
        set_target_properties(myriad::wgpu PROPERTIES IMPORTED_NO_SONAME TRUE)
    else()
        add_library(myriad::wgpu UNKNOWN IMPORTED GLOBAL)
    endif()
    set_target_properties(myriad::wgpu PROPERTIES
        IMPORTED_LOCATION "${wgpu_library}" INTERFACE_INCLUDE_DIRECTORIES "${wgpu_includes}")
endfunction()

myriad_wgpu_resolve()
