option(MYRIAD_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(MYRIAD_SANITIZE)
    set(flags "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer")
    string(APPEND CMAKE_C_FLAGS " ${flags}")

    # Lavapipe keeps a few blocks in global variables. Once the Vulkan loader unloads it they look
    # leaked, from a module that no suppression can name. Linking it keeps it loaded.
    find_library(MYRIAD_LAVAPIPE vulkan_lvp)
    if(MYRIAD_LAVAPIPE)
        string(APPEND CMAKE_C_STANDARD_LIBRARIES " -Wl,--no-as-needed \"${MYRIAD_LAVAPIPE}\"")
    endif()
endif()
