#include "runtime/transfer.h"

#include "plan/build.h"

namespace foothill::runtime {
namespace {

int64_t Extent(size_t bytes) {
  FH_REQUIRE(bytes <= kMaxBytes, "count is {} but must be at most {}", bytes, kMaxBytes);
  return static_cast<int64_t>(bytes);
}

Buffer BufferOf(const char* name, const Binding& memory, const View& view, bool written) {
  return {{name}, &memory, Bounds(RegionOf(view)), written};
}

}  // namespace

Job CopyJob(const char* name, void* to, const void* from, size_t bytes) {
  const View source = View::Dense({kFirstOperandSlot, 0}, DType::kU8, {Extent(bytes)});
  const View target = View::Dense({kFirstOperandSlot + 1, 0}, DType::kU8, {Extent(bytes)});
  auto plan = std::make_shared<Plan>();
  AddCopy(*plan, source, target);
  const std::array memory = {Binding{}, Binding::To(const_cast<void*>(from)), Binding::To(to)};
  const std::array buffers = {BufferOf("src", memory[1], source, false),
                              BufferOf("dst", memory[2], target, true)};
  return {name, std::move(plan), {{}, memory.data()}, buffers, Job::Reach::kPadded};
}

Job SetJob(const char* name, void* to, Byte value, size_t bytes) {
  const View target = View::Dense({kFirstOperandSlot, 0}, DType::kU8, {Extent(bytes)});
  auto plan = std::make_shared<Plan>();
  plan->constant = {value};
  AddFill(*plan, target);
  const std::array memory = {Binding{}, Binding::To(to)};
  const std::array buffers = {BufferOf("devPtr", memory[1], target, true)};
  return {name, std::move(plan), {{}, memory.data()}, buffers, Job::Reach::kPadded};
}

}  // namespace foothill::runtime
