# Defines the target myriad::wgpu.
set(MYRIAD_WGPU_DIR "" CACHE PATH "Folder holding wgpu-native's include/ and lib/")
find_path(MYRIAD_WGPU_INCLUDE wgpu.h HINTS "${MYRIAD_WGPU_DIR}/include" PATH_SUFFIXES webgpu REQUIRED)
find_library(MYRIAD_WGPU_LIBRARY wgpu_native HINTS "${MYRIAD_WGPU_DIR}/lib" REQUIRED)
add_library(myriad::wgpu UNKNOWN IMPORTED GLOBAL)
set_target_properties(myriad::wgpu PROPERTIES
    IMPORTED_LOCATION "${MYRIAD_WGPU_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${MYRIAD_WGPU_INCLUDE}")
