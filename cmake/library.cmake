# swarmsift::swarmsift is what users link: one archive of the modules' objects, with the public
# headers and none of the modules' own.

# Sets `result` to the given modules and all that they use, directly or not.
function(swarmsift_modules_behind result)
  set(waiting ${ARGN})
  set(found)
  while(waiting)
    list(POP_FRONT waiting target)
    if(target MATCHES "^swarmsift_" AND NOT target IN_LIST found)
      list(APPEND found ${target})
      get_target_property(used ${target} LINK_LIBRARIES)
      list(APPEND waiting ${used})
    endif()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

swarmsift_modules_behind(modules swarmsift_jobs swarmsift_launch)
list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)

add_library(swarmsift_library STATIC ${objects})
add_library(swarmsift::swarmsift ALIAS swarmsift_library)
add_dependencies(swarmsift_library ${modules})
set_target_properties(swarmsift_library PROPERTIES
  OUTPUT_NAME swarmsift EXPORT_NAME swarmsift LINKER_LANGUAGE CXX)
target_compile_features(swarmsift_library PUBLIC cxx_std_20)
target_include_directories(swarmsift_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# swarmsift-config.cmake.in finds each of these again, and debian.cmake names their packages.
target_link_libraries(swarmsift_library
  PUBLIC Boost::serialization Threads::Threads
  PRIVATE EXPAT::EXPAT fmt::fmt hwy::hwy ICU::uc libsvm::libsvm libzip::libzip xxhash::xxhash
          ZLIB::ZLIB)
if(SWARMSIFT_MPI)
  target_link_libraries(swarmsift_library PRIVATE Boost::mpi MPI::MPI_CXX)
endif()
