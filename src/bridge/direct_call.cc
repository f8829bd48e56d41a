#include "bridge/direct_call.h"

#include <cmath>
#include <cstring>

#include "runtime/gpu_queue.h"
#include "runtime/trace.h"

namespace foothill::bridge {

std::vector<ops::Tensor> DirectCall::TensorsAt(size_t i) {
  auto& arrays = std::get<std::vector<Array>>(arguments_[i]);
  std::vector<ops::Tensor> tensors;
  tensors.reserve(arrays.size());
  for (Array& array : arrays)
    tensors.push_back(
        Register({parameters_[i].name.c_str(), std::ssize(tensors)}, array, parameters_[i].written));
  return tensors;
}

// The vendor's rules would wrap a value that does not fit, or refuse a Python int for a uint32.
ops::Scalar DirectCall::ScalarAt(size_t i) const {
  const Number& number = std::get<Number>(arguments_[i]);
  const ops::Scalar given{{parameters_[i].name.c_str()}, number.dtype, number.bytes};
  const ops::Scalar fitted{given.name, *dtype_, given.As(*dtype_)};
  const auto real = [](const ops::Scalar& scalar) {
    return std::bit_cast<std::array<double, 2>>(scalar.As(DType::kF64))[0];
  };
  const Kind kind = Info(*dtype_).kind;
  FH_CHECK(Info(given.dtype).kind != Kind::kComplex || kind == Kind::kComplex, kBadDType,
           "{} is complex but the array is {}", given.name, *dtype_);
  // The largest 64-bit integers round up to a float64 that is out of their range.
  const double end = *dtype_ == DType::kI64 ? 0x1p63 : 0x1p64;
  const bool is_beyond = number.is_huge_integer || (given.dtype == DType::kF64 && real(given) >= end);
  FH_REQUIRE(kind != Kind::kInteger || (!is_beyond && std::trunc(real(given)) == real(fitted)),
             "{} is {}, which {} cannot hold", given.name, real(given), *dtype_);
  return kind == Kind::kBool ? ops::Scalar{given.name, DType::kBool, {real(given) != 0}} : fitted;
}

aclDataType DirectCall::DTypeAt(size_t i) {
  dtype_ = static_cast<DType>(std::get<int64_t>(arguments_[i]));
  return Info(*dtype_).code;
}

ops::Tensor DirectCall::Register(Name name, Array& array, bool written) {
  dtype_ = dtype_.value_or(array.view.dtype);
  array.view.origin = {kFirstOperandSlot + static_cast<int>(operands_.size()), 0};
  operands_.emplace_back(name, &array, written);
  if (!array.exists) array.view.dtype = *dtype_;
  ops::Tensor tensor(array.view, name);
  if (!array.exists) tensor.result = &array.view;
  FH_REQUIRE(!written || tensor.empty() || !MayOverlapItself(RegionOf(tensor)),
             "{} overlaps itself, so it cannot be written", name);
  return tensor;
}

void DirectCall::Run(std::optional<Gpu> gpu) {
  if (plan_->steps.empty()) return;
  SmallVector<runtime::Binding, 4> memory;
  SmallVector<runtime::Buffer, 4> buffers;
  memory.reserve(operands_.size());
  for (const auto& [name, array, written] : operands_)
    buffers.emplace_back(name, &memory.emplace_back(array->data),
                         array->view.empty() ? Span() : Bounds(RegionOf(array->view)), written);
  using runtime::Job;
  if (!gpu)
    return Job(name_, plan_, {}, buffers, Job::Reach::kUnchecked, Job::Engine::kCpu).Run(runtime::kHostTrack);

  const cuda::ScopedDevice device(gpu->device);
  const Job job(name_, plan_, {}, buffers, Job::Reach::kUnchecked, Job::Engine::kGpuKernels);
  runtime::GpuQueue queue(gpu->stream);
  queue.Launch(job, runtime::kHostTrack);
  // Bad data must be raised by this call, and a workspace must outlive its use.
  if (job.plan().ChecksData() || job.plan().workspace_bytes > 0) queue.Settle();
}

}  // namespace foothill::bridge
