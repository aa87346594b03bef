set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Option structs are filled by designated initialisers that leave the other fields at their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# A score must not depend on the machine, so the compiler may not fuse multiplies and adds itself.
add_compile_options(-ffp-contract=off -fno-math-errno)

# GCC 12 reports impossible sizes inside the standard library's inlined string and vector code.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
                      -Wno-stringop-overread -Wno-array-bounds)
endif()

if(SWARMSIFT_WERROR)
  add_compile_options(-Werror)
endif()

# For tests and for code that is on no hot path, whose libraries are slow to optimise.
set(SWARMSIFT_COLD_CODE -O1)

if(SWARMSIFT_SANITIZE)
  set(SWARMSIFT_COLD_CODE -O0)
  add_compile_options(-fsanitize=${SWARMSIFT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SWARMSIFT_SANITIZE})

  # These checks of each access add half to the build. AddressSanitizer reports null and stray
  # pointers too, but a misaligned one goes unseen.
  if(SWARMSIFT_SANITIZE MATCHES "address")
    add_compile_options(-fno-sanitize=null,object-size,alignment)
  endif()
endif()
