#include "gil.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace swarmsift::python {
namespace {

// The handlers for exit and fork can reach nothing but globals.
std::atomic<int> threads_without_gil = 0;
std::atomic<bool> exiting = false;

}  // namespace

WithoutGil::WithoutGil() {
  ++threads_without_gil;
  state_ = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  --threads_without_gil;
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // An interpreter that is exiting ends a daemon thread by unwinding its stack, which must not
    // pass a destructor. So the thread sleeps until the process ends, as it does from Python 3.14.
    while (true) pause();
  }
}

void guard_exit() {
  Py_AtExit([] {
    exiting = true;
    while (threads_without_gil > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  });
  // A forked child has none of the other threads.
  pthread_atfork(nullptr, nullptr, [] { threads_without_gil = 0; });
}

bool is_exiting() { return exiting; }

}  // namespace swarmsift::python
