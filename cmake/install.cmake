# Two components, `program` and `library`. Neither holds the prefix, so both can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(shared_folder ${CMAKE_INSTALL_DATADIR}/swarmsift)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/swarmsift)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/swarmsift)

# Outside /usr the libraries may come from modules, so the program remembers where they were.
if(NOT CMAKE_INSTALL_PREFIX STREQUAL "/usr")
  set_target_properties(swarmsift_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(TARGETS swarmsift_program COMPONENT program)
install(DIRECTORY data DESTINATION ${shared_folder} COMPONENT program)
install(FILES python/swarmsift/estimator_command.py DESTINATION ${shared_folder} COMPONENT program)
install(DIRECTORY docs DESTINATION ${doc_folder} COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE NOTICE DESTINATION ${doc_folder} COMPONENT program)

# The installed job scripts take the program from the PATH.
file(GLOB job_files CONFIGURE_DEPENDS mpi_jobs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${job_files})
foreach(job_file IN LISTS job_files)
  cmake_path(GET job_file FILENAME name)
  file(READ ${job_file} text)
  string(REPLACE build/swarmsift swarmsift text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/mpi_jobs/${name} "${text}")
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/mpi_jobs DESTINATION ${shared_folder} COMPONENT program
        PATTERN *.sbatch PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                     WORLD_READ WORLD_EXECUTE)

install(TARGETS swarmsift_library EXPORT swarmsift-targets COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/swarmsift TYPE INCLUDE COMPONENT library)
install(DIRECTORY examples DESTINATION ${shared_folder} COMPONENT library)

configure_file(cmake/swarmsift-config.cmake.in package/swarmsift-config.cmake @ONLY)
write_basic_package_version_file(package/swarmsift-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(EXPORT swarmsift-targets NAMESPACE swarmsift:: DESTINATION ${package_folder}
        COMPONENT library)
install(FILES cmake/plain_libraries.cmake ${PROJECT_BINARY_DIR}/package/swarmsift-config.cmake
              ${PROJECT_BINARY_DIR}/package/swarmsift-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)
