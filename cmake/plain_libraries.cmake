# Targets for the libraries with no usable CMake package. The installed package includes this too.
function(swarmsift_find_plain_library target library header)
  if(TARGET ${target})
    return()
  endif()
  find_library(${library}_LIBRARY ${library} REQUIRED)
  find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES lib${library} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${${library}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE_DIR})
endfunction()

swarmsift_find_plain_library(libsvm::libsvm svm svm.h)
swarmsift_find_plain_library(libzip::libzip zip zip.h)
swarmsift_find_plain_library(xxhash::xxhash xxhash xxhash.h)
