#include "arguments.h"

#include <nanobind/stl/complex.h>

#include <nanobind/stl/pair.h>

#include <bit>
#include <cstring>

#include "interpreter.h"

namespace foothill::python {
namespace {

// NumPy's and PyTorch's integers too.
int64_t ToInteger(nb::handle object, Name name) {
  const nb::object number = nb::steal(PyNumber_Index(object.ptr()));
  if (!number) PyErr_Clear();
  FH_CHECK(number, kBadDType, "{} is a {} but must be an integer", name, nb::inst_name(object).c_str());
  int overflow = 0;
  const int64_t value = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  FH_REQUIRE(overflow == 0, "{} does not fit in 64 bits", name);
  return value;
}

// One integer stands for a list of one.
std::vector<int64_t> ToIntegers(nb::handle object, const char* name) {
  const nb::object items = nb::steal(PySequence_Tuple(object.ptr()));
  if (!items) {
    PyErr_Clear();
    return {ToInteger(object, {name})};
  }
  std::vector<int64_t> values;
  values.reserve(nb::len(items));
  for (const nb::handle item : nb::borrow<nb::tuple>(items))
    values.push_back(ToInteger(item, {name, std::ssize(values)}));
  return values;
}

template <class T>
bridge::Number NumberOf(DType dtype, T value) {
  bridge::Number number{dtype, {}};
  std::memcpy(number.bytes.data(), &value, sizeof(T));
  return number;
}

bridge::Number ToNumber(nb::handle object, Name name) {
  const nb::object integer = nb::steal(PyNumber_Index(object.ptr()));
  if (integer) {
    if (int64_t value = 0; nb::try_cast(integer, value)) return NumberOf(DType::kI64, value);
    if (uint64_t value = 0; nb::try_cast(integer, value)) return NumberOf(DType::kU64, value);
  }
  PyErr_Clear();
  std::complex<double> value;
  FH_CHECK(nb::try_cast(object, value), kBadDType, "{} is a {} but must be a number that a float can hold",
           name, nb::inst_name(object).c_str());
  bridge::Number number = NumberOf(value.imag() == 0 ? DType::kF64 : DType::kC128, value);
  number.is_huge_integer = integer.is_valid();
  return number;
}

// `axis(a)` gives each axis as its exporter states it.
template <class AxisAt>
bridge::Array MakeArray(const void* data, DType dtype, size_t rank, Name name, AxisAt axis_at) {
  FH_REQUIRE(rank <= kMaxRank, "{} has {} axes but the most is {}", name, rank, kMaxRank);
  bridge::Array array{static_cast<Byte*>(const_cast<void*>(data))};
  array.view.dtype = dtype;
  double bytes = static_cast<double>(Width(dtype));
  for (size_t a = 0; a < rank; ++a) {
    const Axis axis = axis_at(a);
    array.view.axes.push_back({axis.extent, axis.extent > 1 ? axis.stride : 0});
    bytes *= static_cast<double>(axis.extent);
  }
  FH_REQUIRE(bytes <= static_cast<double>(kMaxBytes), "{} has more than the limit of 2^60 bytes", name);
  return array;
}

// A view that as_strided has made may reach past the array whose memory it is.
void RequireWithinBase(nb::handle object, const Py_buffer& view, Name name) {
  static const nb::handle base_name = PyUnicode_InternFromString("base");
  nb::object root = nb::borrow(object);
  for (nb::object base; !(base = nb::getattr(root, base_name, nb::none())).is_none();) root = base;
  Py_buffer whole;
  if (root.is(object) || view.len == 0) return;
  if (PyObject_GetBuffer(root.ptr(), &whole, PyBUF_ANY_CONTIGUOUS) != 0) return PyErr_Clear();
  const auto start =
      static_cast<double>(reinterpret_cast<intptr_t>(view.buf) - reinterpret_cast<intptr_t>(whole.buf));
  const auto bytes = static_cast<double>(whole.len);
  PyBuffer_Release(&whole);
  double begin = start;
  double end = start + static_cast<double>(view.itemsize);
  for (int a = 0; a < view.ndim; ++a)
    (view.strides[a] < 0 ? begin : end) +=
        static_cast<double>(view.shape[a] - 1) * static_cast<double>(view.strides[a]);
  const bool is_of_root = 0 <= start && start <= bytes;
  FH_REQUIRE(!is_of_root || (0 <= begin && end <= bytes),
             "{} covers bytes {:.0f} to {:.0f} of a storage of {:.0f} bytes", name, begin, end, bytes);
}

template <class T>
size_t KindOf() {
  return bridge::Argument(std::in_place_type<T>).index();
}

}  // namespace

Importer::~Importer() {
  for (Py_buffer& buffer : buffers_) PyBuffer_Release(&buffer);
}

bridge::Argument Importer::Import(nb::handle object, size_t kind, const bridge::Parameter& parameter) {
  const char* name = parameter.name.c_str();
  if (kind == KindOf<int64_t>()) return ToInteger(object, {name});
  if (kind == KindOf<std::vector<int64_t>>()) return ToIntegers(object, name);
  if (kind == KindOf<bridge::Number>()) return ToNumber(object, {name});
  if (kind == KindOf<bridge::Array>()) return ImportArray(object, {name}, parameter.written);
  std::vector<bridge::Array> arrays;
  arrays.reserve(nb::len(object));
  for (const nb::handle item : object)
    arrays.push_back(ImportArray(item, {name, std::ssize(arrays)}, parameter.written));
  return arrays;
}

bridge::Array Importer::ImportArray(nb::handle object, Name name, bool written) {
  if (object.is_none() && written && std::string_view(name.parameter) == "out") return {.exists = false};
  if (object.type().is(helpers_.ndarray)) {
    if (PyObject* known = PyDict_GetItem(helpers_.numpy_dtypes.ptr(), nb::getattr(object, "dtype").ptr()))
      return FromBuffer(object, static_cast<DType>(nb::cast<int>(nb::handle(known))), name, written);
  }

  const nb::object described =
      CallPython(helpers_.describe, object, fmt::format("{}", name).c_str(), written);
  const nb::object exporter = described[0];
  const DType dtype = DTypeFrom(described[1], name);
  if (!PyCapsule_CheckExact(exporter.ptr())) return FromBuffer(exporter, dtype, name, written);
  const auto [device, stream] = nb::cast<std::pair<int, uintptr_t>>(described[2]);
  Locate(name, device < 0 ? std::nullopt : std::optional(bridge::Gpu{device, std::bit_cast<void*>(stream)}));
  if (written) written_tensors_.push_back(nb::borrow(object));
  const auto& tensor = tensors_.emplace_back(nb::cast<nb::ndarray<nb::ro>>(exporter));
  return MakeArray(tensor.data(), dtype, tensor.ndim(), name, [&](size_t a) {
    return Axis{static_cast<int64_t>(tensor.shape(a)), tensor.stride(a) * Width(dtype)};
  });
}

DType Importer::DTypeFrom(nb::handle code, Name name) {
  if (nb::isinstance<nb::int_>(code)) return static_cast<DType>(nb::cast<int>(code));
  const std::string spelling = nb::borrow<nb::str>(code).c_str();
  FH_CHECK(opaque_.empty() || opaque_ == spelling, kBadDType,
           "{} is {} but an array before it is {}, and neither is ever converted", name, spelling, opaque_);
  opaque_ = spelling;
  return DType::kHiF8;
}

void Importer::NoteWrites() const {
  for (const nb::object& tensor : written_tensors_) CallPython(helpers_.note_write, tensor);
}

void Importer::Locate(Name name, std::optional<bridge::Gpu> gpu) {
  const auto device = [](std::optional<bridge::Gpu> place) { return place ? place->device : -1; };
  FH_REQUIRE((buffers_.empty() && tensors_.empty()) || device(gpu) == device(gpu_),
             "{} is on another device than the arrays before it", name);
  gpu_ = gpu;
}

bridge::Array Importer::FromBuffer(nb::handle object, DType dtype, Name name, bool written) {
  Locate(name, std::nullopt);
  // With no format asked for, NumPy exports the types of ml_dtypes too.
  Py_buffer& buffer = buffers_.emplace_back();
  if (PyObject_GetBuffer(object.ptr(), &buffer, PyBUF_STRIDES) != 0) throw nb::python_error();
  FH_REQUIRE(!written || buffer.readonly == 0, "{} is read-only", name);
  RequireWithinBase(object, buffer, name);
  return MakeArray(buffer.buf, dtype, buffer.ndim, name, [&](size_t a) {
    return Axis{buffer.shape[a], buffer.strides[a]};
  });
}

}  // namespace foothill::python
