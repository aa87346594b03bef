find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 CONFIG REQUIRED HINTS ${pybind11_folder})

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(swarmsift_python NO_EXTRAS ${sources})
target_link_libraries(swarmsift_python PRIVATE swarmsift_jobs)
target_compile_options(swarmsift_python PRIVATE ${SWARMSIFT_COLD_CODE})
target_link_options(swarmsift_python PRIVATE LINKER:--exclude-libs,ALL)

# With the sources linked in beside the extension, this build folder works as a PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/swarmsift)
set_target_properties(swarmsift_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} swarmsift/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module}
       SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS swarmsift_python DESTINATION swarmsift)
endif()
