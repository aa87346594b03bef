if(SWARMSIFT_MPI)
  swarmsift_module(mpi USES runtime LIBRARIES Boost::mpi MPI::MPI_CXX)
endif()
