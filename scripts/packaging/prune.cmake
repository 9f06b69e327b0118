# CPack runs this on the staged files. No seal survives a copy, and the Debian package makes its
# image where it is installed, for the JDK that is there.
set(folder ${CPACK_TEMPORARY_DIRECTORY}/${CPACK_PACKAGING_INSTALL_PREFIX}/lib/tazza)
file(REMOVE ${folder}/boot.image.seal)
if(CPACK_GENERATOR STREQUAL DEB)
  file(REMOVE ${folder}/boot.image)
endif()
