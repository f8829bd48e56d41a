// Once Python is exiting, it ends a daemon thread that asks for the interpreter's lock by unwinding its
// stack. Our destructors need that lock too, so such a thread sleeps instead until the process is over.
#pragma once

#include <cxxabi.h>
#include <nanobind/nanobind.h>
#include <unistd.h>

#include <exception>

namespace foothill::python {

// For whatever may take the lock anew, as any Python code may.
template <class Body>
decltype(auto) SleepIfExiting(Body body) {
  try {
    return body();
  } catch (const abi::__forced_unwind&) {
    for (;;) pause();
  }
}

template <class... Arguments>
nanobind::object CallPython(const nanobind::object& function, const Arguments&... arguments) {
  return SleepIfExiting([&] { return function(arguments...); });
}

template <class Body>
void WithoutLock(Body body) {
  PyThreadState* state = PyEval_SaveThread();
  std::exception_ptr failure;
  try {
    body();
  } catch (...) {
    failure = std::current_exception();
  }
  SleepIfExiting([state] { PyEval_RestoreThread(state); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace foothill::python
