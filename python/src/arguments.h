// Python objects as the arguments of an operator.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <deque>
#include "api/python/bridge.h"
#include "core/name.h"

namespace foothill::python {

namespace nb = nanobind;

// What the module needs of the Python package. foothill/_arrays.py says what each does.
struct Helpers {
  nb::object ndarray;
  nb::dict numpy_dtypes;
  nb::object describe;
  nb::object allocate;
  nb::object note_write;
};

// It keeps the memory of each array in place for as long as it lasts.
class Importer {
 public:
  explicit Importer(const Helpers& helpers) : helpers_(helpers) {}
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  ~Importer();

  // `kind` is an index in Argument. None stands for an output that is yet to be made.
  bridge::Argument Import(nb::handle object, size_t kind, const bridge::Parameter& parameter);
  bridge::Array ImportArray(nb::handle object, Name name, bool written);
  // Where all the arrays so far lie.
  std::optional<bridge::Gpu> gpu() const { return gpu_; }
  // An 8-bit float that the library does not know passes for hifloat8, which is moved but never converted.
  // This is its own name, if there was one.
  const std::string& opaque() const { return opaque_; }
  // Tells PyTorch which of the tensors so far have been written.
  void NoteWrites() const;

 private:
  DType DTypeFrom(nb::handle code, Name name);
  void Locate(Name name, std::optional<bridge::Gpu> gpu);
  bridge::Array FromBuffer(nb::handle object, DType dtype, Name name, bool written);

  const Helpers& helpers_;
  std::optional<bridge::Gpu> gpu_;
  std::string opaque_;
  std::vector<nb::object> written_tensors_;
  std::deque<Py_buffer> buffers_;
  std::vector<nb::ndarray<nb::ro>> tensors_;
};

}  // namespace foothill::python
