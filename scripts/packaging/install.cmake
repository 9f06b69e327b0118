# What `cmake --install` and `cpack` deliver. See docs/installing.md.
#
# The executable finds lib/tazza from its own path, so the layout below the prefix is fixed and the
# whole tree can be moved.

add_custom_command(OUTPUT tazza.1 tazza.bash DEPENDS tazza VERBATIM
                   COMMAND tazza --print-manual > tazza.1
                   COMMAND tazza --print-completion > tazza.bash)
add_custom_target(manual ALL DEPENDS tazza.1 tazza.bash)

# With a library any nearer to lib, CPack would have the package run ldconfig.
install(TARGETS tazza jvm RUNTIME DESTINATION bin LIBRARY DESTINATION lib/tazza/server)
install(FILES ${CMAKE_BINARY_DIR}/lib/tazza/preload.list DESTINATION lib/tazza)
install(FILES ${CMAKE_BINARY_DIR}/tazza.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_BINARY_DIR}/tazza.bash RENAME tazza
        DESTINATION share/bash-completion/completions)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/tazza)
install(DIRECTORY docs DESTINATION share/doc/tazza)
install(DIRECTORY samples ${CMAKE_BINARY_DIR}/samples DESTINATION share/tazza
        PATTERN benchmarks EXCLUDE PATTERN compiled EXCLUDE)

# A copy of the build's image would have no seal, and its users may not be allowed to give it one.
install(CODE [[
  set(image ${CMAKE_INSTALL_PREFIX}/lib/tazza/boot.image)
  execute_process(COMMAND $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/tazza
                          --make-image $ENV{DESTDIR}${image} COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${image} ${image}.seal)
]])

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The tazza maintainers <root@localhost>" CACHE STRING
    "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Java virtual machine that explains its calls")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs Java 17 programs on the class library of OpenJDK 17. Its logs say how
each call was dispatched, and why it was or was not inlined.")
set(CPACK_PACKAGE_FILE_NAME tazza-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/prune.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openjdk-17-jre-headless)
# For source files, and for -XX:+PrintAssembly.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openjdk-17-jdk-headless, libzydis4.0")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm triggers)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
include(CPack)
