#include <dlfcn.h>

#include <utility>

#include "cpu/block.h"
#include "cpu/kernels/arithmetic.h"
#include "cpu/room.h"
#include "cpu/steps.h"
#include "cpu/tiles.h"

namespace foothill::cpu {
namespace {

// Null if Foothill was built without it. Then the kernel for thin products does them all.
auto LargeProducts() {
  static const auto multiply = [] {
    void* module = dlopen("libfoothill_gemm.so", RTLD_LAZY | RTLD_LOCAL);
    return reinterpret_cast<decltype(&foothillMultiply)>(module != nullptr ? dlsym(module, "foothillMultiply")
                                                                           : nullptr);
  }();
  return multiply;
}

// A part of an operand's matrix.
struct Panel {
  Panel Part(Span some_rows, Span some_columns) const {
    return {data + some_rows.begin * rows.stride + some_columns.begin * columns.stride,
            dtype,
            {some_rows.size(), rows.stride},
            {some_columns.size(), columns.stride}};
  }
  bool runs_down() const {
    return rows.extent > 1 && (columns.extent == 1 || std::abs(rows.stride) < std::abs(columns.stride));
  }

  // Whether a kernel can use it where it is, as lines that run down or across.
  bool IsReady(DType wanted, bool down) const {
    const auto [along, across] = down ? std::pair(rows, columns) : std::pair(columns, rows);
    const int64_t width = Width(dtype);
    return dtype == wanted && reinterpret_cast<intptr_t>(data) % width == 0 &&
           (along.extent == 1 || along.stride == width) &&
           (across.extent == 1 || across.stride >= along.extent * width);
  }

  Byte* data;
  DType dtype;
  Axis rows;
  Axis columns;
};

// Works out tiles of c, one after another.
class Multiplier {
 public:
  // Each is a Matrix, as it is or else by way of `room`.
  Matrix Read(const Panel& panel, DType wanted, bool down, Room& room) {
    const auto [along, across] =
        down ? std::pair(panel.rows, panel.columns) : std::pair(panel.columns, panel.rows);
    const auto lines = [down](const void* data, int64_t stride) {
      return down ? Matrix{data, 1, stride} : Matrix{data, stride, 1};
    };
    const int64_t width = Width(panel.dtype);
    if (panel.IsReady(wanted, down))
      return lines(panel.data, across.extent > 1 ? across.stride / width : along.extent);

    const int64_t line_bytes = along.extent * Width(wanted);
    Byte* to = room.For(across.extent * line_bytes);
    Loop from{across.extent, across.stride, line_bytes};
    const Byte* source = panel.data;
    if (along.stride != width || panel.dtype == wanted) {
      Byte* dense = panel.dtype == wanted ? to : spare_.For(across.extent * along.extent * width);
      from.from_step = along.extent * width;
      MoveBlock({source,
                 dense,
                 {across.extent, across.stride, from.from_step},
                 {along.extent, along.stride, width}},
                width);
      source = dense;
    }
    if (panel.dtype == wanted) return lines(to, along.extent);
    const Converter convert(panel.dtype, wanted);
    for (int64_t i = 0; i < from.count; ++i)
      convert(source + i * from.from_step, to + i * line_bytes, along.extent);
    return lines(to, along.extent);
  }

  void Run(const Panel& a, const Panel& b, const Panel& c, bool is_thin) {
    const bool is_direct = c.IsReady(DType::kF32, false);
    const int64_t count = c.rows.extent * c.columns.extent;
    Byte* sums = is_direct ? c.data : c_.For(count * int64_t{sizeof(float)});
    const int64_t stride =
        is_direct && c.rows.extent > 1 ? c.rows.stride / int64_t{sizeof(float)} : c.columns.extent;
    const Product product{c.rows.extent, c.columns.extent, 0, {}, {}, reinterpret_cast<float*>(sums), stride,
                          false};
    is_thin ? RunThin(a, b, product) : RunLarge(a, b, product);
    if (is_direct) return;
    const int64_t width = Width(c.dtype);
    if (c.dtype != DType::kF32) {
      Byte* narrow = spare_.For(count * width);
      Converter(DType::kF32, c.dtype)(std::exchange(sums, narrow), narrow, count);
    }
    MoveBlock({sums,
               c.data,
               {c.rows.extent, c.columns.extent * width, c.rows.stride},
               {c.columns.extent, width, c.columns.stride}},
              width);
  }

 private:
  // A few lines of b at a time, so that a narrow one is widened only in the first level of cache.
  void RunThin(const Panel& a, const Panel& b, Product whole) {
    constexpr int64_t kLines = 8;
    constexpr int64_t kLongestLine = 1024;
    const bool down = b.runs_down();
    const bool is_ready = b.IsReady(DType::kF32, down);
    const int64_t depth_at_once = down ? kLongestLine * (is_ready ? 8 : 1) : kLines * (is_ready ? 64 : 1);
    const int64_t columns_at_once = down && !is_ready ? kLines : whole.columns;
    for (int64_t k = 0; k < a.columns.extent; k += depth_at_once) {
      const Span depth{k, std::min(k + depth_at_once, a.columns.extent)};
      const Matrix left = Read(a.Part({0, whole.rows}, depth), DType::kF32, false, a_);
      for (int64_t j = 0; j < whole.columns; j += columns_at_once) {
        const Span columns{j, std::min(j + columns_at_once, whole.columns)};
        MultiplyThin({whole.rows, columns.size(), depth.size(), left,
                      Read(b.Part(depth, columns), DType::kF32, down, b_), whole.c + j, whole.c_row_stride,
                      k > 0});
      }
    }
  }

  void RunLarge(const Panel& a, const Panel& b, Product product) {
    constexpr int64_t kDepthAtOnce = 512;
    for (int64_t k = 0; k < a.columns.extent; k += kDepthAtOnce, product.adds = true) {
      const Span depth{k, std::min(k + kDepthAtOnce, a.columns.extent)};
      const auto multiply = [&](DType dtype) {
        product.depth = depth.size();
        product.a = Read(a.Part({0, product.rows}, depth), dtype, a.runs_down(), a_);
        product.b = Read(b.Part(depth, {0, product.columns}), dtype, b.runs_down(), b_);
        return LargeProducts()(product, dtype == DType::kBF16);
      };
      // Only some processors multiply bfloat16 as it is.
      if (a.dtype == DType::kBF16 && b.dtype == DType::kBF16 && HasBFloat16() && multiply(DType::kBF16))
        continue;
      FH_CHECK(multiply(DType::kF32), ACL_ERROR_RT_MEMORY_ALLOCATION,
               "oneDNN could not multiply {} by {} elements", product.rows, product.columns);
    }
  }

  static bool HasBFloat16() {
    static const bool has = [] {
      const uint16_t zero = 0;
      float sum = 0;
      return LargeProducts()({1, 1, 1, {&zero, 1, 1}, {&zero, 1, 1}, &sum, 1, false}, true);
    }();
    return has;
  }

  Room a_;
  Room b_;
  Room c_;
  Room spare_;
};

Panel MatrixOf(const View& view, Addresses addresses, int64_t batch) {
  Byte* data = Resolve(addresses, view.origin);
  for (size_t a = view.rank() - 2; a-- > 0; batch /= view.extent(a))
    data += batch % view.extent(a) * view.axes[a].stride;
  return {data, view.dtype, view.axes[view.rank() - 2], view.axes.back()};
}

// The length of the fewest equal parts that are at most `most`, in whole vectors.
int64_t EvenPart(int64_t whole, int64_t most) { return RoundUp(CeilDiv(whole, CeilDiv(whole, most)), 16); }

}  // namespace

const char* RunStep(const Matmul& matmul, Addresses addresses, Stores /*stores*/) {
  constexpr int64_t kMostThinRows = 4;
  constexpr int64_t kLeastLarge = 4096;
  const int64_t rows = matmul.c().extent(matmul.c().rank() - 2);
  const int64_t columns = matmul.c().axes.back().extent;
  const int64_t batches = matmul.c().size() / (rows * columns);
  const bool is_small = Size(std::array{rows, columns, matmul.a().axes.back().extent}) < kLeastLarge;
  const bool is_thin = rows <= kMostThinRows || is_small || LargeProducts() == nullptr;
  // The tiles depend only on the shapes, so neither does the result depend on the threads.
  const bool has_long_rows = is_thin && !MatrixOf(matmul.b(), addresses, 0).runs_down();
  const Grid tile{EvenPart(rows, is_thin ? 16 : 512),
                  EvenPart(columns, has_long_rows                     ? 1024
                                    : is_thin                         ? 64
                                    : batches * rows * columns > kMiB ? 384
                                                                      : 128)};
  const Grid tiles{CeilDiv(rows, tile.rows), CeilDiv(columns, tile.columns)};
  ParallelFor(batches * tiles.rows * tiles.columns, matmul.work().cost, [&](Span some) {
    Multiplier multiplier;
    for (int64_t t = some.begin; t < some.end; ++t) {
      const int64_t batch = t / (tiles.rows * tiles.columns);
      const int64_t i = t / tiles.columns % tiles.rows * tile.rows;
      const int64_t j = t % tiles.columns * tile.columns;
      const Span down{i, std::min(i + tile.rows, rows)};
      const Span across{j, std::min(j + tile.columns, columns)};
      const Span depth{0, matmul.a().axes.back().extent};
      multiplier.Run(MatrixOf(matmul.a(), addresses, batch).Part(down, depth),
                     MatrixOf(matmul.b(), addresses, batch).Part(depth, across),
                     MatrixOf(matmul.c(), addresses, batch).Part(down, across), is_thin);
    }
  });
  return is_thin ? "thin product" : "oneDNN";
}

}  // namespace foothill::cpu
