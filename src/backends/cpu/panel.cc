#include "backends/cpu/panel.h"

#include "backends/cpu/block.h"
#include "plan/primitives.h"

namespace foothill::cpu {

std::optional<Matrix> Panel::InPlace(bool down) const {
  const auto [along, across] = down ? std::pair(rows, columns) : std::pair(columns, rows);
  const int64_t width = Width(dtype);
  const int64_t line_bytes = along.extent * width / (packing != Packing::kNone ? 2 : 1);
  if (reinterpret_cast<intptr_t>(data) % width != 0 || (line_bytes > width && along.stride != width) ||
      (across.extent > 1 && across.stride < line_bytes))
    return std::nullopt;
  return Lines(data, (across.extent > 1 ? across.stride : line_bytes) / width, down);
}

Matrix PanelReader::Read(const Panel& panel, DType wanted, bool down, Rounding rounding) {
  const bool rounds = panel.IsFinerThan(rounding);
  if (const std::optional<Matrix> lines =
          panel.dtype == wanted && !rounds ? panel.InPlace(down) : std::nullopt)
    return *lines;
  Byte* copy = Copy(panel, wanted, down);
  if (rounds) Round(copy, panel.rows.extent * panel.columns.extent, rounding);
  return Lines(copy, down ? panel.rows.extent : panel.columns.extent, down);
}

Byte* PanelReader::Copy(const Panel& panel, DType wanted, bool down) {
  auto [along, across] = down ? std::pair(panel.rows, panel.columns) : std::pair(panel.columns, panel.rows);
  const int64_t width = Width(panel.dtype);
  const bool is_packed = panel.packing != Packing::kNone;
  const int64_t cells = is_packed ? along.extent / 2 : along.extent;
  Byte* const to = scratch_.Reserve(across.extent * along.extent * Width(wanted));
  const Byte* from = panel.data;
  if (along.stride != width || panel.dtype == wanted) {
    Byte* dense = panel.dtype == wanted ? to : spare_.Reserve(across.extent * cells * width);
    MoveBlock({from, dense, {across.extent, across.stride, cells * width}, {cells, along.stride, width}},
              width);
    if (panel.dtype == wanted) return to;
    from = dense;
    across.stride = cells * width;
  }
  if (across.stride == cells * width) along.extent *= std::exchange(across.extent, 1);
  const Converter convert(panel.dtype, wanted);
  for (int64_t i = 0; i < across.extent; ++i) {
    Byte* line = to + i * along.extent * Width(wanted);
    if (is_packed) {
      WidenNibbles(from + i * across.stride, reinterpret_cast<float*>(line), along.extent);
    } else {
      convert(from + i * across.stride, line, along.extent);
    }
  }
  return to;
}

void PanelReader::Round(Byte* floats, int64_t count, Rounding rounding) {
  if (rounding == Rounding::kHf32) {
    constexpr size_t kToHf32 = primitives::IndexOf<primitives::RoundToHf32>();
    return FindPrimitive(kToHf32, DType::kF32, ScalarSide::kNeither)(floats, nullptr, nullptr, floats, count);
  }
  Byte* halves = spare_.Reserve(count * Width(DType::kF16));
  Converter(DType::kF32, DType::kF16)(floats, halves, count);
  Converter(DType::kF16, DType::kF32)(halves, floats, count);
}

}  // namespace foothill::cpu
