#include <dlfcn.h>

#include <utility>

#include "backends/cpu/block.h"
#include "backends/cpu/gemm/module.h"
#include "backends/cpu/panel.h"
#include "backends/cpu/steps.h"
#include "backends/cpu/tiles.h"

namespace foothill::cpu {
namespace {

// It has none if Foothill was built without oneDNN. Then the kernel for skinny matmuls does them all.
const Gemms& OneDnnGemms() {
  static const Gemms gemms = [] {
    Gemms found;
    if (void* module = dlopen("libfoothill_gemm.so", RTLD_LAZY | RTLD_LOCAL)) {
      if (void* find = dlsym(module, "foothillFindGemms"))
        reinterpret_cast<decltype(&foothillFindGemms)>(find)(&found);
    }
    return found;
  }();
  return gemms;
}

Panel MatrixOf(const View& view, Addresses addresses, int64_t batch, Packing packing = Packing::kNone) {
  Byte* data = Resolve(addresses, view.origin);
  for (size_t a = view.rank() - 2; a-- > 0; batch /= view.extent(a))
    data += batch % view.extent(a) * view.axes[a].stride;
  Panel panel{data, view.dtype, view.axes[view.rank() - 2], view.axes.back(), packing};
  if (packing != Packing::kNone) (packing == Packing::kDown ? panel.rows : panel.columns).extent *= 2;
  return panel;
}

// Works out tiles of c, one after another. It widens no more of b at a time than stays in cache.
class Multiplier {
 public:
  Multiplier(const Matmul& matmul, Addresses addresses) : matmul_(matmul), addresses_(addresses) {}

  void Run(int64_t batch, Span rows, Span columns, bool is_skinny) {
    a_ = MatrixOf(matmul_.a(), addresses_, batch);
    a_ = a_.Part(rows, {0, a_.columns.extent});
    b_ = MatrixOf(matmul_.b(), addresses_, batch, matmul_.quantization.packing);
    const Panel c = MatrixOf(matmul_.c(), addresses_, batch).Part(rows, columns);
    const bool is_final = c.dtype == DType::kF32 && matmul_.precision.sums == DType::kF32;
    const std::optional<Matrix> direct = is_final ? c.InPlace(false) : std::nullopt;
    Byte* sums = direct ? c.data : sums_[0].Reserve(rows.size() * columns.size() * Width(DType::kF32));
    const Gemm gemm{rows.size(),
                    columns.size(),
                    0,
                    {},
                    {},
                    reinterpret_cast<float*>(sums),
                    direct ? direct->row_stride : columns.size(),
                    false};
    if (is_skinny) {
      RunSkinny(gemm, columns);
    } else {
      RunLarge(gemm, columns);
    }
    if (!direct) Store(sums, c);
  }

 private:
  void RunSkinny(Gemm gemm, Span columns) {
    constexpr int64_t kLines = 8;
    constexpr int64_t kLongestLine = 1024;
    const bool down = b_.runs_down();
    const bool is_plain = b_.InPlace(down) && !b_.IsFinerThan(rounding_) && matmul_.offsets() == nullptr;
    const SkinnyGemm in_place =
        is_plain ? FindSkinnyGemm(b_.dtype, b_.packing != Packing::kNone, down) : nullptr;
    const SkinnyGemm multiply = in_place != nullptr ? in_place : FindSkinnyGemm(DType::kF32, false, down);
    // Otherwise a few lines at a time are widened, in the first level of cache.
    const int64_t depth_at_once = in_place != nullptr ? 8 * kLongestLine : down ? kLongestLine : kLines;
    const int64_t columns_at_once = in_place == nullptr && down ? kLines : columns.size();
    float* const c = gemm.c;
    for (int64_t k = 0; k < b_.rows.extent; k += depth_at_once, gemm.adds = true) {
      const Span depth{k, std::min(k + depth_at_once, b_.rows.extent)};
      gemm.depth = depth.size();
      gemm.a = left_.Read(a_.Part({0, gemm.rows}, depth), DType::kF32, false, rounding_);
      for (int64_t j = columns.begin; j < columns.end; j += columns_at_once) {
        const Span some{j, std::min(j + columns_at_once, columns.end)};
        gemm.columns = some.size();
        gemm.c = c + (j - columns.begin);
        gemm.b = in_place != nullptr ? *b_.Part(depth, some).InPlace(down) : ReadB(depth, some, DType::kF32);
        multiply(gemm,
                 in_place != nullptr && matmul_.scales() != nullptr ? ReadScales(depth, some) : Scales{});
      }
    }
  }

  void RunLarge(Gemm gemm, Span columns) {
    constexpr int64_t kDepthAtOnce = 512;
    // A call for bfloat16 takes some microseconds longer to start.
    constexpr int64_t kLeastBFloat16 = 1 << 19;
    const bool keeps_bfloat16 = a_.dtype == DType::kBF16 && b_.dtype == DType::kBF16 &&
                                OneDnnGemms().of_bfloat16 != nullptr &&
                                gemm.rows * gemm.columns * b_.rows.extent >= kLeastBFloat16;
    const DType dtype = keeps_bfloat16 ? DType::kBF16 : DType::kF32;
    const auto multiply = keeps_bfloat16 ? OneDnnGemms().of_bfloat16 : OneDnnGemms().of_floats;
    for (int64_t k = 0; k < b_.rows.extent; k += kDepthAtOnce, gemm.adds = true) {
      const Span depth{k, std::min(k + kDepthAtOnce, b_.rows.extent)};
      gemm.depth = depth.size();
      gemm.a = left_.Read(a_.Part({0, gemm.rows}, depth), dtype, a_.runs_down(), rounding_);
      gemm.b = ReadB(depth, columns, dtype);
      FH_CHECK(multiply(gemm), ACL_ERROR_RT_MEMORY_ALLOCATION, "oneDNN could not multiply {} by {} elements",
               gemm.rows, gemm.columns);
    }
  }

  Matrix ReadB(Span depth, Span columns, DType wanted) {
    const bool down = b_.runs_down();
    const Panel part = b_.Part(depth, columns);
    if (matmul_.scales() == nullptr) return right_.Read(part, wanted, down, rounding_);
    auto* values = reinterpret_cast<float*>(right_.Copy(part, DType::kF32, down));
    Dequantize(
        values, depth.size(), columns.size(), down, ReadScales(depth, columns),
        matmul_.offsets() != nullptr ? ReadGroups(offsets_, *matmul_.offsets(), depth, columns) : Matrix{});
    return Lines(values, down ? depth.size() : columns.size(), down);
  }

  Scales ReadScales(Span depth, Span columns) {
    const int64_t group = matmul_.quantization.group;
    return {ReadGroups(scales_, *matmul_.scales(), depth, columns), group, depth.begin % group};
  }

  Matrix ReadGroups(PanelReader& reader, const View& view, Span depth, Span columns) const {
    const int64_t group = matmul_.quantization.group;
    const Span groups{depth.begin / group, CeilDiv(depth.end, group)};
    return reader.Read(MatrixOf(view, addresses_, 0).Part(groups, columns), DType::kF32, b_.runs_down());
  }

  void Store(Byte* sums, const Panel& c) {
    const int64_t count = c.rows.extent * c.columns.extent;
    DType dtype = DType::kF32;
    size_t held = 0;
    for (const DType next : {matmul_.precision.sums, c.dtype}) {
      if (next == dtype) continue;
      Byte* converted = sums_[held ^= 1].Reserve(count * Width(next));
      Converter(std::exchange(dtype, next), next)(sums, converted, count);
      sums = converted;
    }
    const int64_t width = Width(c.dtype);
    MoveBlock({sums,
               c.data,
               {c.rows.extent, c.columns.extent * width, c.rows.stride},
               {c.columns.extent, width, c.columns.stride}},
              width);
  }

  const Matmul& matmul_;
  const Addresses addresses_;
  const Rounding rounding_ = matmul_.precision.inputs;
  Panel a_{};  // The rows of the tile.
  Panel b_{};  // All of it.
  PanelReader left_;
  PanelReader right_;
  PanelReader scales_;
  PanelReader offsets_;
  std::array<InlineScratch<kKiB>, 2> sums_;
};

// The length of the fewest equal parts that are at most `most`, in whole vectors.
int64_t EvenPart(int64_t whole, int64_t most) { return RoundUp(CeilDiv(whole, CeilDiv(whole, most)), 16); }

// Whether our own kernel beats oneDNN, which first packs both matrices and needs much work to repay that.
// Ours needs lines of b that fill its vectors. The bounds are where the two tie with AVX2.
bool IsSkinny(int64_t rows, const Panel& b) {
  const auto [along, across] = b.runs_down() ? std::pair(b.rows, b.columns) : std::pair(b.columns, b.rows);
  const int64_t size = Size(std::array{rows, along.extent, across.extent});
  if (along.extent < (b.runs_down() ? 64 : 16)) return rows <= 4 || size <= 4096;
  const int64_t most_rows = along.extent < 128 ? 8 : b.runs_down() ? 24 : 32;
  return rows <= most_rows || across.extent <= 4 || size < 1 << 17;
}

}  // namespace

const char* RunStep(const Matmul& matmul, Addresses addresses, Stores /*stores*/) {
  const int64_t rows = matmul.c().extent(matmul.c().rank() - 2);
  const int64_t columns = matmul.c().axes.back().extent;
  const int64_t batches = matmul.c().size() / (rows * columns);
  const Panel b = MatrixOf(matmul.b(), addresses, 0, matmul.quantization.packing);
  const bool is_skinny = IsSkinny(rows, b) || OneDnnGemms().of_floats == nullptr;
  // The tiles depend only on the shapes, so neither does the result depend on the threads.
  const bool has_long_rows = is_skinny && !b.runs_down();
  const Grid tile{EvenPart(rows, is_skinny ? 16 : 512),
                  EvenPart(columns, has_long_rows                     ? 1024
                                    : is_skinny                       ? 64
                                    : batches * rows * columns > kMiB ? 384
                                                                      : 128)};
  const Grid tiles{CeilDiv(rows, tile.rows), CeilDiv(columns, tile.columns)};
  ParallelFor(batches * tiles.rows * tiles.columns, matmul.work().cost, [&](Span some) {
    Multiplier multiplier(matmul, addresses);
    for (int64_t t = some.begin; t < some.end; ++t) {
      const int64_t batch = t / (tiles.rows * tiles.columns);
      const int64_t i = t / tiles.columns % tiles.rows * tile.rows;
      const int64_t j = t % tiles.columns * tile.columns;
      multiplier.Run(batch, {i, std::min(i + tile.rows, rows)}, {j, std::min(j + tile.columns, columns)},
                     is_skinny);
    }
  });
  return is_skinny ? "skinny gemm" : "oneDNN";
}

}  // namespace foothill::cpu
