# The install rules, and the archive that CPack makes from them.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/barrier_ext")
set(version_file "${PROJECT_BINARY_DIR}/barrier_ext-config-version.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/barrier_ext")
install(TARGETS barrier_ext EXPORT barrier_ext-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT barrier_ext-targets NAMESPACE barrier_ext:: DESTINATION "${package_folder}")
install(FILES .cmake/barrier_ext-config.cmake .cmake/cccl.cmake .cmake/simulator.cmake "${version_file}"
        DESTINATION "${package_folder}")
install(DIRECTORY src/simulator DESTINATION "${package_folder}" USE_SOURCE_PERMISSIONS)

# CPack has one configuration for a whole build, so it belongs to the top-level project.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "barrier_ext-${PROJECT_VERSION}")
  include(CPack)
endif()
