// Fallbacks for a step that no kernel can do as it stands.
#include "backends/cpu/backend.h"
#include "backends/cuda/steps.h"
#include "plan/simplify.h"
#include "plan/stage.h"

namespace foothill::cuda {
namespace {

struct DenseCopy {
  Place place;
  int64_t bytes;
  bool is_read;
  bool is_written;
};

// Gives each operand a dense, aligned copy on the GPU, for as long as run(copies) takes.
const char* WithDenseOperands(Step& step, Launcher& launcher,
                              const std::function<const char*(std::span<const DenseCopy>)>& run) {
  std::vector<DenseCopy> copies;
  std::vector<Move> moves_back;
  ForEachOperand(step, [&](const Operand& operand) {
    Move in = MakeDense(operand);
    const int64_t bytes = in.work().written_bytes;
    *operand.place = in.to = launcher.Temporary(DType::kU8, {bytes}).origin;
    copies.push_back({in.to, bytes, operand.use != Operand::Use::kWritten || !operand.certain,
                      operand.use != Operand::Use::kRead});
    if (copies.back().is_written) {
      Move& back = moves_back.emplace_back(Move{in.to, in.from, in.loops, in.run});
      for (Loop& loop : back.loops) std::swap(loop.from_step, loop.to_step);
      Simplify(back);
    }
    Simplify(in);
    if (copies.back().is_read) RunStep(in, launcher);
  });
  const char* kernel = run(copies);
  for (const Move& back : moves_back) RunStep(back, launcher);
  return kernel;
}

const char* RunDenseOnHost(Step& step, std::span<const DenseCopy> copies, Launcher& launcher) {
  if (launcher.HasFailed()) return "host";
  std::vector<std::vector<Byte>> mirrors(copies.size());
  std::vector<Byte*> addresses(copies.back().place.slot + 1);
  for (size_t i = 0; i < copies.size(); ++i) {
    mirrors[i].resize(copies[i].bytes);
    addresses[copies[i].place.slot] = mirrors[i].data();
    if (copies[i].is_read) launcher.CopyNow(mirrors[i].data(), launcher[copies[i].place], copies[i].bytes);
  }
  Plan plan;
  plan.AddAny(std::move(step));
  cpu::Run(plan, addresses);
  for (size_t i = 0; i < copies.size(); ++i) {
    if (copies[i].is_written) launcher.CopyNow(launcher[copies[i].place], mirrors[i].data(), copies[i].bytes);
  }
  return "host";
}

}  // namespace

const char* RunOnCopies(Step step, Launcher& launcher,
                        const std::function<const char*(const Step&)>& try_again) {
  return WithDenseOperands(step, launcher, [&](std::span<const DenseCopy> copies) {
    const char* kernel = try_again ? try_again(step) : nullptr;
    return kernel != nullptr ? kernel : RunDenseOnHost(step, copies, launcher);
  });
}

}  // namespace foothill::cuda
