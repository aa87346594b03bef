# `cpack` makes two Debian packages: swarmsift, and libswarmsift-dev.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "the swarmsift authors" CACHE STRING "The Debian packages' maintainer")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME swarmsift)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"Particle swarms select features, find reducts and learn rules, on threads or
MPI ranks. This package has the program, its manual, example tables and Slurm
scripts.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libswarmsift-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS "swarmsift, cmake, g++")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
"Particle swarms select features, find reducts and learn rules, on threads or
MPI ranks. This package has the static C++ library, its headers, its CMake
package and examples.")

set(boost ${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR})
set(needed libboost-serialization${boost}-dev libexpat1-dev libfmt-dev libhwy-dev libicu-dev
           libsvm-dev libxxhash-dev libzip-dev zlib1g-dev)
if(SWARMSIFT_MPI)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS openmpi-bin)
  list(APPEND needed libboost-mpi${boost}-dev libopenmpi-dev)
endif()
list(JOIN needed ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)

# Debian wants each package's notices under one name, which a plain install has no use for.
foreach(component program library)
  string(TOUPPER ${component} upper)
  install(FILES NOTICE RENAME copyright COMPONENT ${component}_copyright EXCLUDE_FROM_ALL
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  list(APPEND CPACK_COMPONENTS_ALL ${component} ${component}_copyright)
  set(CPACK_COMPONENT_${upper}_GROUP ${component})
  set(CPACK_COMPONENT_${upper}_COPYRIGHT_GROUP ${component})
endforeach()

include(CPack)
