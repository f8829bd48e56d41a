#include "support/property.h"

#include <hwy/targets.h>

#include <numeric>

#include "core/dtype.h"
#include "runtime/backend.h"

namespace foothill::test {

double Effort() {
  const char* effort = std::getenv("FOOTHILL_TEST_EFFORT");
  return effort == nullptr ? 1.0 : std::stod(effort);
}

const std::vector<aclDataType>& AllDTypes() {
  static const auto all = [] {
    std::vector<aclDataType> codes;
    codes.reserve(kDTypes.size());
    for (const DTypeInfo& info : kDTypes) codes.push_back(info.code);
    return codes;
  }();
  return all;
}

void Property::ForSeeds(int count, const std::function<void()>& check) {
  const auto seeds = static_cast<int>(count * Effort());
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    random_.seed(seed * 64 + std::countr_zero(static_cast<uint64_t>(GetParam())));
    cpu::Tuning& tuning = cpu::CurrentTuning() = tuning_;
    tuning.target = GetParam();
    tuning.threads = OneOf<int>({1, 2, 7});
    if (OneIn(2)) tuning.parallel_bytes = 0;
    if (OneIn(2)) tuning.cache_bytes = 0;
    dense_case_ = OneIn(2);
    check();
  }
}

aclDataType Property::AnyDType() {
  const auto width = OneOf<size_t>({1, 1, 2, 2, 4, 4, 8, 16});
  for (;;) {
    if (const aclDataType dtype = OneOf(AllDTypes()); aclDataTypeSize(dtype) == width) return dtype;
  }
}

aclDataType Property::AnyConvertibleDType() {
  for (;;) {
    if (const aclDataType dtype = AnyDType(); dtype != ACL_HIFLOAT8) return dtype;
  }
}

int64_t Property::AnyExtent(int64_t most) {
  const auto extent =
      OneOf<int64_t>({Between(1, 4), Between(1, 9), Between(1, 70), (1 << Between(3, 8)) + Between(-1, 1),
                      Between(1, std::max<int64_t>(most, 1))});
  return std::clamp<int64_t>(extent, 1, std::max<int64_t>(most, 1));
}

Dims Property::AnyShape(int64_t rank, int64_t size) {
  Dims shape(rank, 1);
  const Dims order = AnyOrder(rank);
  for (const int64_t axis : order) {
    const int64_t room = std::max<int64_t>(size / Product(shape), 1);
    shape[axis] = axis == order.back() && OneIn(2)
                      ? Between((room + 1) / 2, room)
                      : AnyExtent(rank > 4 && OneIn(2) ? std::min<int64_t>(room, 3) : room);
  }
  if (rank > 0 && OneIn(40)) shape[order[0]] = 0;
  return shape;
}

Dims Property::AnyOrder(int64_t rank) {
  Dims order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random_);
  return order;
}

Dims Property::AnyBroadcastSource(const Dims& shape) {
  Dims source(shape.begin() + (OneIn(3) ? Between(0, std::ssize(shape)) : 0), shape.end());
  for (int64_t& extent : source) extent = OneIn(3) ? 1 : extent;
  return source;
}

Tensor Property::AnyOutput(const Dims& shape, aclDataType dtype) {
  Tensor tensor = Unbacked(shape, dtype);
  const bool dense = dense_case_ || OneIn(3);
  Dims order = AnyOrder(tensor.rank());
  if (dense || OneIn(2)) std::ranges::sort(order, std::greater());
  int64_t span = 1;
  for (const int64_t axis : order) {
    const int64_t gap = dense || span > 100'000 || !OneIn(4) ? 0 : OneOf<int64_t>({1, 3, span});
    const int64_t stride = span + gap;
    span += std::max<int64_t>(shape[axis] - 1, 0) * stride;
    tensor.strides[axis] = !dense && OneIn(6) ? -stride : stride;
    if (tensor.strides[axis] < 0) tensor.offset += std::max<int64_t>(shape[axis] - 1, 0) * stride;
  }
  const int64_t before = OneIn(3) ? 0 : Between(0, 70);
  tensor.offset += before;
  tensor.storage_shape = {before + span};
  const int64_t bytes = (before + span) * tensor.width();
  // Either the view ends where its allocation does, or guard bytes follow it.
  const bool flush = OneIn(3);
  tensor.lead = flush ? -bytes & 63 : OneIn(4) ? Between(1, 15) : 0;
  tensor.storage = std::make_shared<Storage>(tensor.lead + bytes + (flush ? 0 : 256));
  return tensor;
}

Tensor Property::AnyInput(const Dims& shape, aclDataType dtype) {
  Tensor tensor = AnyOutput(shape, dtype);
  if (!dense_case_ && !shape.empty() && OneIn(8)) tensor.strides[Between(0, tensor.rank() - 1)] = 0;
  return tensor;
}

Tensor Property::AnyIntegers(const Dims& values) {
  Tensor tensor = AnyOutput(values.size() == 1 && OneIn(2) ? Dims{} : Dims{std::ssize(values)},
                            OneIn(2) ? ACL_INT32 : ACL_INT64);
  tensor.Assign(values);
  return tensor;
}

void Property::MaybeOverlap(Tensor& in, const Tensor& out) {
  const int64_t room = std::ssize(out.storage->expected) - Product(in.storage_shape) * in.width();
  if (room < 0 || !OneIn(8)) return;
  in.storage = out.storage;
  in.lead = Between(0, room);
}

std::vector<int64_t> TestedTargets() {
  std::vector<int64_t> targets = cpu::AvailableTargets();
  if (runtime::OnGpu()) targets.resize(1);
  return targets;
}

std::string TargetName(const testing::TestParamInfo<int64_t>& info) {
  return (info.param & (HWY_EMU128 | HWY_SCALAR)) != 0 ? "portable" : hwy::TargetName(info.param);
}

}  // namespace foothill::test
