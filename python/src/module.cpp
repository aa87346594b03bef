// The extension swarmsift._core. swarmsift/_core.pyi has its types.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <future>

#include "cells.hpp"
#include "gil.hpp"
#include "job.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/version.hpp"

// Else pybind11 would unpack the variant.
PYBIND11_MAKE_OPAQUE(swarmsift::Model)

namespace swarmsift::python {
namespace {

bool signal_handler_raised() {
  const py::gil_scoped_acquire acquired;
  return PyErr_CheckSignals() != 0;
}

// Python runs a signal's handler only when its main thread asks, so the job gets a thread of its
// own.
Outcome run_until_signal(const Job& job, const Training& training, bool on_main_thread) {
  std::atomic<bool> interrupt = false;
  std::future<Outcome> outcome;
  {
    const WithoutGil released;
    outcome = std::async(std::launch::async, [&] { return job.run(training.table, interrupt); });
    while (outcome.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (!interrupt) interrupt = on_main_thread ? signal_handler_raised() : is_exiting();
    }
  }
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return outcome.get();
}

// Pickle's protocols 0 and 1 would make an instance of pybind11's base class, which aborts. This is
// what the later ones do: it stores the state of a class that has one, and refuses the others.
template <class Class>
py::class_<Class> bind_class(py::module_& module, const char* name) {
  return py::class_<Class>(module, name).def("__reduce_ex__", [](const py::object& self, int) {
    return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, 2);
  });
}

// Numbers for each of the new rows, and the reader's notes on them.
template <class Decide>
py::tuple decide_rows(const Model& model, Cells& cells, Decide decide) {
  Texts notes;
  const auto numbers = [&] {
    const WithoutGil released;
    return decide(cells.read_as(schema_of(model), notes));
  }();
  // NumPy's own copying would release the GIL.
  py::array_t<typename decltype(numbers)::value_type> array(std::ssize(numbers));
  std::ranges::copy(numbers, array.mutable_data());
  return py::make_tuple(array, notes);
}

void bind_model(py::module_& module) {
  bind_class<Model>(module, "Model")
      .def("predict",
           [](const Model& model, Cells& cells) {
             return decide_rows(model, cells,
                                [&](const Table& table) { return predict(model, table); });
           })
      .def("probabilities",
           [](const Model& model, Cells& cells) {
             return decide_rows(model, cells, [&](const Table& table) {
               return predict_probabilities(model, table);
             });
           })
      .def("explain",
           [](const Model& model, Cells& cells) {
             return decide_rows(model, cells,
                                [&](const Table& table) { return explain(model, table).deciding; });
           })
      .def("save", &save_model)
      .def(py::pickle([](const Model& model) { return model_to_json(model); },
                      [](const std::string& text) { return model_from_json(text); }));
}

void bind_tables(py::module_& module) {
  module.def("is_quantity", &is_quantity);
  bind_class<Training>(module, "Training")
      .def_readonly("names", &Training::names)
      .def_readonly("class_rows", &Training::class_rows)
      .def_readonly("notes", &Training::notes);
  bind_class<Cells>(module, "Cells")
      .def(py::init<const Texts&, std::size_t, std::optional<std::size_t>>())
      .def("set_numbers", &Cells::set_numbers)
      .def("set_values", &Cells::set_values)
      .def("read", &Cells::read, py::call_guard<WithoutGil>());
}

void bind_jobs(py::module_& module) {
  bind_class<Outcome>(module, "Outcome")
      .def_readonly("result", &Outcome::result)
      .def_readonly("report", &Outcome::report)
      .def_readonly("notes", &Outcome::notes)
      .def_readonly("has_probabilities", &Outcome::has_probabilities)
      .def_property_readonly("model", [](const Outcome& outcome) { return outcome.model.value(); });
  bind_class<Job>(module, "Job")
      .def(py::init<const std::string&>())
      .def("options", &Job::options)
      .def("set", &Job::set)
      .def("set_items", &Job::set_items)
      .def("run", &run_until_signal);
}

}  // namespace
}  // namespace swarmsift::python

PYBIND11_MODULE(_core, module) {
  using namespace swarmsift::python;
  module.attr("version") = swarmsift::version();
  py::register_local_exception<swarmsift::InputError>(module, "InputError", PyExc_ValueError);
  py::register_local_exception<swarmsift::Stopped>(module, "Stopped", PyExc_TimeoutError);
  guard_exit();
  bind_tables(module);
  bind_model(module);
  bind_jobs(module);
}
