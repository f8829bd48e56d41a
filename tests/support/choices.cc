#include "support/choices.h"

#include "plan/blocked.h"

#include <algorithm>
#include <numeric>

#include "core/dtype.h"

namespace foothill::test {
namespace {

// Larger operands get a block that is too small for them, so a call that is accepted is quick to check.
constexpr int64_t kMostBytes = 1 << 20;

int64_t Clamped(__int128 value) {
  return static_cast<int64_t>(std::clamp<__int128>(value, INT64_MIN, INT64_MAX));
}

}  // namespace

const std::vector<aclDataType>& AllDTypes() {
  static const auto all = [] {
    std::vector<aclDataType> codes;
    codes.reserve(kDTypes.size());
    for (const DTypeInfo& info : kDTypes) codes.push_back(info.code);
    return codes;
  }();
  return all;
}

int64_t Plus(int64_t a, int64_t b) { return Clamped(__int128{a} + b); }
int64_t Times(int64_t a, int64_t b) { return Clamped(__int128{a} * b); }
int64_t SizeOf(const Dims& shape) { return std::accumulate(shape.begin(), shape.end(), int64_t{1}, Times); }

int64_t Choices::Between(int64_t low, int64_t high) {
  if (high <= low) return low;
  if (random_) return std::uniform_int_distribution(low, high)(*random_);
  const uint64_t range = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
  uint64_t value = 0;
  for (uint64_t rest = range; rest > 0 && !bytes_.empty(); rest >>= 8) {
    value = value << 8 | bytes_.front();
    bytes_ = bytes_.subspan(1);
  }
  return static_cast<int64_t>(low + (range == UINT64_MAX ? value : value % (range + 1)));
}

bool Choices::Hostile(int64_t one_in) {
  const bool hostile = !random_ && OneIn(one_in);
  allows_refusal_ |= hostile;
  return hostile;
}

int64_t Choices::Extreme() {
  if (OneIn(8)) return Between(INT64_MIN, INT64_MAX);
  const auto bit = OneOf<int64_t>({63, 62, 61, 60, 59, 56, 40, 32, 31, 16, 0});
  const uint64_t size = (uint64_t{1} << bit) + Between(-1, 1);
  return static_cast<int64_t>(OneIn(3) ? -size : size);
}

int64_t Choices::MaybeHostile(int64_t value) {
  if (!Hostile()) return value;
  return OneIn(2) ? Extreme() : Plus(value, Between(-2, 2));
}

Dims Choices::MaybeHostile(Dims values) {
  if (Hostile()) values.resize(Between(0, 20), Between(0, 2));
  for (int64_t& value : values) value = MaybeHostile(value);
  return values;
}

aclDataType Choices::DType() {
  // Each width is about as likely as another.
  const auto width = OneOf<size_t>({1, 1, 2, 2, 4, 4, 8, 16});
  std::vector<aclDataType> dtypes = AllDTypes();
  std::erase_if(dtypes, [width](aclDataType dtype) { return aclDataTypeSize(dtype) != width; });
  return OneOf(dtypes);
}

aclDataType Choices::ConvertibleDType() {
  const aclDataType dtype = DType();
  return dtype == ACL_HIFLOAT8 ? ACL_FLOAT : dtype;
}

// Extents are mostly small, or next to a power of two. At times the whole is several tiles, and rarely empty.
Dims Choices::LargeShape(int64_t rank) {
  const auto size = OneOf<int64_t>({40, 400, 4000, 4000, 40'000});
  Dims shape(rank, 1);
  const Dims order = Axes(rank, rank);
  for (const int64_t dim : order) {
    const int64_t left = std::max<int64_t>(size / SizeOf(shape), 1);
    const int64_t most = rank > 4 && OneIn(2) ? std::min<int64_t>(left, 3) : left;
    const auto usual = OneOf<int64_t>({Between(1, 4), Between(1, 9), Between(1, 70),
                                       (1 << Between(3, 8)) + Between(-1, 1), Between(1, most)});
    shape[(dim + rank) % rank] =
        dim == order.back() && OneIn(2) ? Between((left + 1) / 2, left) : std::min(usual, most);
  }
  if (rank > 0 && OneIn(40)) shape[Between(0, rank - 1)] = 0;
  return shape;
}

Dims Choices::Shape(int64_t least_rank, int64_t most_rank) {
  if (random_)
    return LargeShape(
        Between(least_rank, OneIn(4) ? most_rank : std::clamp<int64_t>(3, least_rank, most_rank)));
  Dims shape(Between(least_rank, most_rank), 1);
  const auto most = OneOf<int64_t>({8, 8, 30, 30, 30, 200, 200, 3000});
  for (int64_t& extent : shape)
    extent = Between(1, std::min(most / SizeOf(shape), OneOf<int64_t>({3, 3, 9, 70, 300})));
  if (!shape.empty() && OneIn(16)) shape[Between(0, std::ssize(shape) - 1)] = 0;
  return MaybeHostile(shape);
}

Dims Choices::Axes(int64_t rank, int64_t count) {
  Dims axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  for (int64_t i = 0; i < rank; ++i) std::swap(axes[i], axes[Between(i, rank - 1)]);
  axes.resize(count);
  for (int64_t& axis : axes) axis -= OneIn(2) ? rank : 0;
  return axes;
}

Scalar Choices::AnyScalar(aclDataType tensor_dtype) {
  const std::array<int64_t, 2> bits = {Extreme(), Extreme()};
  // No scalar is complex32, and not every pair of dtypes goes together.
  const aclDataType dtype = OneIn(2) ? DType() : tensor_dtype;
  if (dtype != tensor_dtype || dtype == ACL_COMPLEX32) AllowRefusal();
  return {dtype, bits};
}

Tensor Choices::Integers(int64_t extent, const Dims& values) {
  const auto shared = std::exchange(shareable_, {});
  const bool all_equal = std::ranges::count(values, values[0]) == std::ssize(values);
  Tensor tensor =
      Operand(extent == 1 && OneIn(2) ? Dims{} : Dims{extent}, OneIn(2) ? ACL_INT32 : ACL_INT64, all_equal);
  shareable_.insert(shareable_.end(), shared.begin(), shared.end());
  if (!tensor.FitsItsBlock() || tensor.rank() > 1 || tensor.width() > 8) return tensor;
  for (int64_t i = 0; i < std::min(SizeOf(tensor.shape), kMostBytes); ++i) {
    std::memcpy(tensor.At(Dims(tensor.rank(), i)), &values[i % values.size()], tensor.width());
    if (tensor.strides == Dims{0}) break;
  }
  tensor.storage->Upload();
  return tensor;
}

Tensor Choices::Contiguous(const Dims& shape, aclDataType dtype) {
  const bool outer = std::exchange(all_dense_, true);
  Tensor tensor = Output(shape, dtype);
  all_dense_ = outer;
  return tensor;
}

Tensor Choices::Operand(const Dims& shape, aclDataType dtype, bool may_broadcast) {
  Tensor tensor = Unbacked(Hostile() ? MaybeHostile(Dims(shape)) : shape, dtype);
  if (Hostile()) tensor.dtype = OneIn(2) ? DType() : static_cast<aclDataType>(Extreme());
  if (Hostile()) tensor.format = static_cast<aclFormat>(Between(-1, 55));
  LayOut(tensor, may_broadcast);
  if (Hostile()) {
    for (int64_t& stride : tensor.strides) stride = OneIn(2) ? stride : OneIn(2) ? Between(-9, 9) : Extreme();
  }
  tensor.offset = MaybeHostile(tensor.offset);
  tensor.storage_shape = MaybeHostile(tensor.storage_shape);
  tensor.is_null = Hostile() && OneIn(2);
  if (!Hostile() || OneIn(2)) Back(tensor);
  // No reference here knows a private format, so it gets no room. fuzz/legacy.cc has those that do.
  if (IsPrivate(tensor.format)) tensor.storage_shape = {0, 0, 0, 0, 0, 0, 0, 0, 0};
  return tensor;
}

void Choices::LayOut(Tensor& tensor, bool may_broadcast) {
  const bool dense = all_dense_ || !OneIn(2);
  Dims order = Axes(dense ? 0 : tensor.rank(), dense ? 0 : tensor.rank());
  for (int64_t axis = tensor.rank(); dense && axis-- > 0;) order.push_back(axis);
  int64_t span = 1;
  for (int64_t axis : order) {
    axis += axis < 0 ? tensor.rank() : 0;
    const int64_t last = std::max<int64_t>(tensor.shape[axis], 1) - 1;
    const bool broadcast = may_broadcast && (last > kMostBytes || (!dense && OneIn(8)));
    const int64_t stride =
        broadcast ? 0 : Plus(span, !dense && OneIn(4) ? OneOf<int64_t>({1, 2, 3, span}) : 0);
    const bool reversed = !dense && OneIn(6);
    tensor.strides[axis] = reversed ? -stride : stride;
    if (reversed) tensor.offset = Plus(tensor.offset, Times(last, stride));
    span = Plus(span, Times(last, stride));
  }
  const int64_t before = OneIn(2) ? Between(0, 40) : 0;
  tensor.offset = Plus(tensor.offset, before);
  tensor.storage_shape = {Plus(span, before)};
}

void Choices::Back(Tensor& tensor) {
  const int64_t needed = std::max<int64_t>(Times(SizeOf(tensor.storage_shape), tensor.width()), 1);
  if (needed > kMostBytes * scale()) AllowRefusal();
  const int64_t bytes = needed > kMostBytes * scale() ? 64 : Hostile() ? Between(1, needed) : needed;
  const auto is_large_enough = [&](const auto& storage) { return std::ssize(storage->expected) >= bytes; };
  if (const auto shared = std::ranges::find_if(shareable_, is_large_enough);
      shared != shareable_.end() && OneIn(random_ ? 8 : 4)) {
    tensor.storage = *shared;
    tensor.lead = Between(0, std::ssize(tensor.storage->expected) - bytes);
    return;
  }
  // With nothing behind the view, so that AddressSanitizer sees an access that runs over its end.
  tensor.lead = OneIn(2) ? -bytes & 31 : OneIn(4) ? Between(1, 15) : 0;
  tensor.storage = std::make_shared<Storage>(tensor.lead + bytes + (OneIn(4) ? 4096 : 0));
  shareable_.push_back(tensor.storage);
}

}  // namespace foothill::test
