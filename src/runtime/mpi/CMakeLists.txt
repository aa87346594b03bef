if(SWARMSIFT_MPI)
  swarmsift_module(USES runtime LIBRARIES Boost::mpi MPI::MPI_CXX)
endif()
