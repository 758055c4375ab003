# Stands in for vcpkg's vulkan-headers, which needs the network.
file(COPY "$ENV{NEW_HEADERS}/vulkan" "$ENV{NEW_HEADERS}/vk_video" DESTINATION "${CURRENT_PACKAGES_DIR}/include")
file(WRITE "${CURRENT_PACKAGES_DIR}/share/${PORT}/copyright" "Apache-2.0")
