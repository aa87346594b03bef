# Everything that a build needs, for machines without root. See docs/install.md.
name: swarmsift
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - binutils
  - cmake >=3.22
  - ninja
  - openmpi
  # Later builds of Boost.MPI are made for MPICH.
  - libboost-mpi 1.86
  - libboost-devel 1.86
  - cli11
  - expat
  - fast_float
  - fmt
  - icu
  - libhwy
  - libsvm
  - libzip
  - nlohmann_json
  - xxhash
  - zlib
