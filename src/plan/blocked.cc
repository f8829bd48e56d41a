#include "plan/blocked.h"

#include <unordered_map>

#include "core/integers.h"
#include "plan/build.h"
#include "plan/footprint.h"

namespace foothill {
namespace {

constexpr int64_t kFractalRows = 16;
constexpr int64_t kLongestBlock = 128;

int64_t BlockOfNz(aclFormat format, DType dtype, int64_t columns, Ints stated) {
  if (stated.size() >= 4 && stated.back() > 0 && stated.end()[-4] > 0) {
    const int64_t blocks = stated.end()[-4];
    // A client may have viewed the packed bytes as another dtype.
    return CeilDiv(columns, stated.back()) == blocks ? stated.back() : std::max<int64_t>(columns / blocks, 1);
  }
  constexpr std::array<int64_t, 5> kFixed = {16, 32, 2, 4, 8};
  if (format != ACL_FORMAT_FRACTAL_NZ) return kFixed[format - ACL_FORMAT_FRACTAL_NZ_C0_16];
  return Width(dtype) == 1 ? 32 : 16;
}

// Calls copy(part of plain, part of the blocks) for the whole blocks, and for what is left.
template <class Copy>
void ForEachPart(const BlockedLayout& layout, Place blocks, const View& plain, Copy copy) {
  const size_t axis = layout.axis;
  const int64_t whole = plain.extent(axis) / layout.block;
  for (const auto& [first, count, length] :
       {std::array<int64_t, 3>{0, whole, layout.block}, {whole, 1, plain.extent(axis) % layout.block}}) {
    if (count * length == 0) continue;
    View ours = plain.Slice(axis, first * layout.block, count * length);
    ours.SplitAxis(axis, count, length);
    View theirs = layout.view;
    theirs.origin = blocks + first * theirs.axes[axis].stride;
    theirs.axes[axis].extent = count;
    theirs.axes.insert(axis + 1, {length, theirs.width()});
    copy(ours, theirs);
  }
}

// If each use of a slot is as the whole matrices of a matmul's b, makes those read the blocks.
bool MultiplyInPlace(Plan& plan, const BlockedOperand& operand, int64_t uses) {
  const BlockedLayout& layout = operand.layout;
  const size_t rank = layout.view.rank();
  // With no padding, the matrices of a batch lie where they would if they were dense.
  if (rank < 2 || layout.axis != rank - 1 || layout.bytes() != layout.view.size() * layout.view.width() ||
      layout.storage_shape.size() != rank + 2 || (layout.block != 16 && layout.block != 32))
    return false;
  const int64_t width = layout.view.width();
  const Axis rows{layout.view.extent(rank - 2), layout.view.extent(rank - 1) * width};
  const Axis columns{layout.view.extent(rank - 1), width};
  std::vector<Matmul*> readers;
  for (Step& step : plan.steps) {
    auto* matmul = std::get_if<Matmul>(&step);
    if (matmul == nullptr || matmul->b().origin != operand.origin || matmul->b().dtype != layout.view.dtype ||
        matmul->quantization.packing != Packing::kNone || matmul->grouping == Matmul::Grouping::kDepth)
      continue;
    const std::span<const Axis> axes = matmul->b().axes;
    const auto is_of_matrices = [&](const Axis& axis) {
      return axis.stride % (rows.extent * rows.stride) == 0;
    };
    if (std::ranges::is_permutation(axes.last(2), std::array{rows, columns}) &&
        std::ranges::all_of(axes.first(axes.size() - 2), is_of_matrices))
      readers.push_back(matmul);
  }
  if (std::ssize(readers) != uses) return false;
  for (Matmul* matmul : readers) {
    Axes& axes = matmul->views[1].axes;
    const bool is_transposed = axes.back() == rows;
    (is_transposed ? axes.back() : axes[axes.size() - 2]).stride = layout.block * width;
    matmul->blocks = {layout.block, layout.view.axes.back().stride, is_transposed};
  }
  return true;
}

}  // namespace

bool IsFractalNz(aclFormat format) {
  return format == ACL_FORMAT_FRACTAL_NZ ||
         (ACL_FORMAT_FRACTAL_NZ_C0_16 <= format && format <= ACL_FORMAT_FRACTAL_NZ_C0_8);
}

bool IsPrivate(aclFormat format) {
  constexpr std::array kOthers = {ACL_FORMAT_NC1HWC0, ACL_FORMAT_NC1HWC0_C04, ACL_FORMAT_NDC1HWC0,
                                  ACL_FORMAT_FRACTAL_Z, ACL_FRACTAL_Z_3D};
  return IsFractalNz(format) || std::ranges::count(kOthers, format) != 0;
}

BlockedLayout BlockedLayout::Of(aclFormat format, DType dtype, const Shape& shape, Ints stated) {
  const bool is_nz = IsFractalNz(format);
  const bool has_depth = format == ACL_FORMAT_NDC1HWC0 || format == ACL_FRACTAL_Z_3D;
  FH_REQUIRE(is_nz       ? shape.size() <= kMaxRank
             : has_depth ? shape.size() == 5
                         : shape.size() <= 4,
             "has shape {}, whose rank does not suit the format {}", shape, fmt::underlying(format));
  // A vector is a column, and an image of fewer axes starts with its channels.
  Shape full = shape;
  const size_t first = !is_nz && shape.size() < 4 ? 1 : 0;
  if (first > 0) full.insert(0, 1);
  while (full.size() < (is_nz ? 2 : 4)) full.push_back(1);
  const size_t rank = full.size();
  const size_t axis = is_nz ? rank - 1 : 1;
  const int64_t block = is_nz ? BlockOfNz(format, dtype, full[axis], stated)
                        : stated.size() >= 4 && stated.back() > 0 ? stated.back()
                        : format == ACL_FORMAT_NC1HWC0_C04        ? 4
                                                                  : 16;

  // The axes as they lie, from the outermost. The elements of a block come last.
  const bool is_z = format == ACL_FORMAT_FRACTAL_Z || format == ACL_FRACTAL_Z_3D;
  Shape order = has_depth ? Shape{0, 2, 1, 3, 4} : Shape{0, 1, 2, 3};
  if (is_nz) {
    order = {};
    for (size_t a = 0; a < rank; ++a) order.push_back(a + 2 < rank ? a : 2 * rank - 3 - a);
  }
  if (is_z) std::rotate(order.begin(), order.begin() + 1, order.end());
  Shape storage;
  for (const int64_t a : order)
    storage.push_back(static_cast<size_t>(a) == axis ? CeilDiv(full[a], block) : full[a]);
  const bool has_fractals = is_nz || is_z;
  FH_REQUIRE(block <= kLongestBlock, "has blocks of {} elements but the most is {}", block, kLongestBlock);
  FH_REQUIRE(Size(full) <= kMaxBytes / (kMaxWidth * kFractalRows) / block,
             "has shape {}, which with its padding is over the limit of 2^60 bytes", shape);
  if (has_fractals) storage.back() = RoundUp(storage.back(), kFractalRows);
  storage.push_back(block);
  const Axes lying = View::Dense({}, dtype, storage).axes;

  BlockedLayout layout{View::Dense({}, dtype, full), axis, block};
  for (size_t i = 0; i < rank; ++i) layout.view.axes[order[i]].stride = lying[i].stride;
  layout.storage_shape =
      is_z ? Shape{Size(Ints(storage).first(rank - 1)), storage[rank - 1], block} : storage;
  if (has_fractals) {
    const size_t rows = layout.storage_shape.size() - 2;
    layout.storage_shape.insert(rows, std::exchange(layout.storage_shape[rows], kFractalRows) / kFractalRows);
  }
  FH_REQUIRE(stated.size() < 4 || Size(stated.first(stated.size() - 1)) >= Size(storage) / block,
             "has shape {}, which in the format {} takes {}, but its storage has shape {}", shape,
             fmt::underlying(format), layout.storage_shape, stated);
  return layout;
}

void AddUnpack(Plan& plan, const BlockedLayout& layout, Place blocks, const View& plain) {
  ForEachPart(layout, blocks, plain,
              [&](const View& ours, const View& theirs) { AddCopy(plan, theirs, ours); });
}

void AddPack(Plan& plan, const View& plain, const BlockedLayout& layout, Place blocks) {
  if (Size(layout.storage_shape) > plain.size())
    AddZeros(plan, View::Dense(blocks, plain.dtype, layout.storage_shape));
  ForEachPart(layout, blocks, plain,
              [&](const View& ours, const View& theirs) { AddCopy(plan, ours, theirs); });
}

void ConvertFormats(Plan& plan, std::span<const BlockedOperand> operands, bool multiplies_blocks) {
  std::unordered_map<int, std::vector<bool>> writes;  // For each use of a slot.
  for (const Access& access : Footprint(plan)) writes[access.slot].push_back(access.writes);
  std::unordered_map<int, Place> moved;
  std::vector<std::pair<const BlockedOperand*, View>> copies;
  for (const BlockedOperand& operand : operands) {
    const auto uses = std::ssize(writes[operand.origin.slot]);
    if (uses == 0 || (multiplies_blocks && MultiplyInPlace(plan, operand, uses))) continue;
    const View& plain = copies
                            .emplace_back(&operand, AddTemporary(plan, operand.layout.view.dtype,
                                                                 operand.layout.view.shape()))
                            .second;
    moved[operand.origin.slot] = plain.origin + -operand.origin.offset;
  }

  auto steps = std::move(plan.steps);
  plan.steps.clear();
  plan.written_bytes = plan.cost = 0;
  for (const auto& [operand, plain] : copies) {
    if (operand->is_read) AddUnpack(plan, operand->layout, operand->origin, plain);
  }
  for (Step& step : steps) {
    ForEachPlace(step, [&](Place& place) {
      if (const auto found = moved.find(place.slot); found != moved.end())
        place = found->second + place.offset;
    });
    plan.AddAny(std::move(step));
  }
  for (const auto& [operand, plain] : copies) {
    if (std::ranges::count(writes[operand->origin.slot], true) > 0)
      AddPack(plan, plain, operand->layout, operand->origin);
  }
}

}  // namespace foothill
