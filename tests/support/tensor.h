// Test tensors. Each lies in device memory, and has a mirror on the host that a reference writes to.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "acl/acl.h"

namespace foothill::test {

using Dims = std::vector<int64_t>;
using Bytes = std::vector<uint8_t>;

int64_t Product(const Dims& dims);

// Calls `visit` with each index of the shape, in row-major order.
void ForEachIndex(const Dims& shape, const std::function<void(const Dims&)>& visit);

// The index at a position in that order.
Dims Unravel(int64_t position, const Dims& shape);
// The index that a tensor of `shape` is read at, when it is broadcast.
Dims BroadcastIndex(const Dims& index, const Dims& shape);

// A device allocation that starts out as random bytes.
class Storage {
 public:
  explicit Storage(int64_t bytes);
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage();

  // From here on, this thread's allocations get the same bytes as they did from its start.
  static void RestartNoise();

  void Upload() const;
  Bytes Download() const;

  void* device = nullptr;
  Bytes expected;
};

struct Tensor {
  int64_t width() const { return static_cast<int64_t>(aclDataTypeSize(dtype)); }
  int64_t rank() const { return std::ssize(shape); }
  void* data() const { return storage ? static_cast<uint8_t*>(storage->device) + lead : nullptr; }

  // Whether every element lies in the storage. Any strides and any dtype will do.
  bool FitsItsBlock() const;
  // The element in the mirror.
  uint8_t* At(const Dims& index) const;

  // The same view of a copy of the mirror, for a reference to read while it writes the original.
  Tensor Snapshot() const;

  // A view of the same storage.
  Tensor With(Dims new_shape, Dims new_strides, int64_t new_offset = 0) const;

  // Sets the elements, in row-major order, in the mirror and on the device.
  template <class T>
  void Assign(const std::vector<T>& values) const {
    size_t i = 0;
    ForEachIndex(shape, [&](const Dims& index) { std::memcpy(At(index), &values.at(i++), width()); });
    storage->Upload();
  }

  // The elements on the device, in row-major order.
  template <class T>
  std::vector<T> Values() const {
    const Bytes actual = storage->Download();
    std::vector<T> values;
    ForEachIndex(shape, [&](const Dims& index) {
      std::memcpy(&values.emplace_back(), &actual[At(index) - storage->expected.data()], sizeof(T));
    });
    return values;
  }

  aclDataType dtype = ACL_FLOAT;
  Dims shape;
  Dims strides;
  int64_t offset = 0;
  Dims storage_shape;
  aclFormat format = ACL_FORMAT_ND;
  bool is_null = false;  // Then it has no descriptor.
  int64_t lead = 0;      // The bytes of the allocation before the data pointer.
  std::shared_ptr<Storage> storage;
};

using Tensors = std::vector<Tensor>;

Tensor Dense(const Dims& shape, aclDataType dtype = ACL_FLOAT);

// A dense view with no memory behind it, for calls that end in phase one.
Tensor Unbacked(const Dims& shape, aclDataType dtype = ACL_FLOAT);

template <class T>
Tensor Of(const Dims& shape, aclDataType dtype, const std::vector<T>& values) {
  Tensor tensor = Dense(shape, dtype);
  tensor.Assign(values);
  return tensor;
}

inline Tensor Floats(const Dims& shape, const std::vector<float>& values) {
  return Of(shape, ACL_FLOAT, values);
}
inline Tensor Longs(const Dims& values) { return Of({std::ssize(values)}, ACL_INT64, values); }

// The same tensor in a format other than ND.
inline Tensor Labelled(Tensor tensor) {
  tensor.format = ACL_FORMAT_NCHW;
  return tensor;
}

// The reference for most operators: out[index] = in[source(index)].
void ExpectGathered(const Tensor& in, const Tensor& out, const std::function<Dims(Dims)>& source);

}  // namespace foothill::test
