#include "support/tensor.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace foothill::test {
namespace {

thread_local std::mt19937_64 noise(1);

}  // namespace

int64_t Product(const Dims& dims) {
  return std::accumulate(dims.begin(), dims.end(), int64_t{1}, std::multiplies());
}

void ForEachIndex(const Dims& shape, const std::function<void(const Dims&)>& visit) {
  Dims index(shape.size());
  for (int64_t left = Product(shape); left > 0; --left) {
    visit(index);
    for (size_t a = shape.size(); a-- > 0 && ++index[a] == shape[a];) index[a] = 0;
  }
}

Dims Unravel(int64_t position, const Dims& shape) {
  Dims index(shape.size());
  for (size_t a = shape.size(); a-- > 0; position /= shape[a]) index[a] = position % shape[a];
  return index;
}

Dims BroadcastIndex(const Dims& index, const Dims& shape) {
  Dims source(index.end() - std::ssize(shape), index.end());
  for (size_t a = 0; a < shape.size(); ++a) source[a] %= shape[a];
  return source;
}

Storage::Storage(int64_t bytes) : expected(std::max<int64_t>(bytes, 1)) {
  for (size_t i = 0; i < expected.size(); i += sizeof(uint64_t)) {
    const uint64_t word = noise();
    std::memcpy(&expected[i], &word, std::min(sizeof(word), expected.size() - i));
  }
  // With no spare bytes, so that AddressSanitizer sees a load that runs over the end.
  EXPECT_EQ(aclrtMallocAlign32(&device, expected.size(), ACL_MEM_MALLOC_HUGE_FIRST), 0);
  Upload();
}

void Storage::RestartNoise() { noise.seed(1); }

Storage::~Storage() { aclrtFree(device); }

void Storage::Upload() const {
  EXPECT_EQ(aclrtMemcpy(device, expected.size(), expected.data(), expected.size(), ACL_MEMCPY_HOST_TO_DEVICE),
            0);
}

Bytes Storage::Download() const {
  Bytes actual(expected.size());
  EXPECT_EQ(aclrtMemcpy(actual.data(), actual.size(), device, actual.size(), ACL_MEMCPY_DEVICE_TO_HOST), 0);
  return actual;
}

bool Tensor::FitsItsBlock() const {
  const int64_t bytes = width();
  if (!storage || bytes == 0) return false;
  __int128 low = offset;
  __int128 high = offset;
  for (size_t a = 0; a < shape.size(); ++a) {
    int64_t reach = 0;
    if (shape[a] <= 0 || __builtin_mul_overflow(shape[a] - 1, strides[a], &reach)) return false;
    (reach < 0 ? low : high) += reach;
  }
  return lead + low * bytes >= 0 && lead + (high + 1) * bytes <= std::ssize(storage->expected);
}

uint8_t* Tensor::At(const Dims& index) const {
  return &storage->expected.at(
      lead + std::inner_product(index.begin(), index.end(), strides.begin(), offset) * width());
}

Tensor Tensor::Snapshot() const {
  Tensor copy = *this;
  copy.storage = std::make_shared<Storage>(0);
  copy.storage->expected = storage->expected;
  return copy;
}

Tensor Tensor::With(Dims new_shape, Dims new_strides, int64_t new_offset) const {
  Tensor view = *this;
  view.shape = std::move(new_shape);
  view.strides = std::move(new_strides);
  view.offset = new_offset;
  return view;
}

Tensor Unbacked(const Dims& shape, aclDataType dtype) {
  Tensor tensor{.dtype = dtype, .shape = shape, .strides = Dims(shape.size()), .storage_shape = shape};
  uint64_t stride = 1;
  for (size_t a = shape.size(); a-- > 0; stride *= shape[a]) tensor.strides[a] = static_cast<int64_t>(stride);
  return tensor;
}

Tensor Dense(const Dims& shape, aclDataType dtype) {
  Tensor tensor = Unbacked(shape, dtype);
  tensor.storage = std::make_shared<Storage>(Product(shape) * tensor.width());
  return tensor;
}

void ExpectGathered(const Tensor& in, const Tensor& out, const std::function<Dims(Dims)>& source) {
  const Tensor before = in.Snapshot();
  ForEachIndex(out.shape,
               [&](const Dims& index) { std::memcpy(out.At(index), before.At(source(index)), out.width()); });
}

}  // namespace foothill::test
