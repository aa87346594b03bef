#pragma once

#include <pybind11/pybind11.h>

namespace swarmsift::python {

/// Releases the GIL for its lifetime. Use it in place of py::gil_scoped_release, which aborts the
/// process if the interpreter exits meanwhile.
class WithoutGil {
 public:
  WithoutGil();
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

 private:
  PyThreadState* state_;
};

/// Makes the interpreter's exit wait for every WithoutGil, since C++'s static objects are destroyed
/// next. Call it once.
void guard_exit();

/// Whether the exit is waiting, so that long work should stop.
bool is_exiting();

}  // namespace swarmsift::python
