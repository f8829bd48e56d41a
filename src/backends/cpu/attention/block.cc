#include "backends/cpu/attention/block.h"

#include "backends/cpu/tiles.h"
#include "plan/bad_data.h"

namespace foothill::cpu {
namespace {

// Of heads by queries. The heads of a group go together, so that a key is read once for them all.
Grid BlockSizeOf(const Attention& step, const Attention::Sequences& sequences) {
  const int64_t heads = std::min(step.heads() / step.key_heads(), QueryBlock::kMostRows);
  const int64_t queries = std::max<int64_t>(sequences.queries.size(), 1);
  return {heads, EqualPart(queries, QueryBlock::kMostRows / heads)};
}

// Widens `seen` to the cells of a row that are not hidden.
template <class T, class IsHidden>
void WidenToSeen(const Byte* row, Axis cells, IsHidden is_hidden, Span& seen) {
  const auto hides = [&](int64_t j) { return is_hidden(ElementAt<T>(row + j * cells.stride, 0)); };
  int64_t begin = 0;
  int64_t end = cells.extent;
  while (begin < seen.begin && hides(begin)) ++begin;
  while (end > std::max(seen.end, begin) && hides(end - 1)) --end;
  seen = {begin, begin < end ? end : seen.end};
}

}  // namespace

int64_t QueryBlock::CountIn(const Attention& step, const Attention::Sequences& sequences) {
  const Grid size = BlockSizeOf(step, sequences);
  return CeilDiv(step.heads() / step.key_heads(), size.rows) *
         CeilDiv(sequences.queries.size(), size.columns);
}

void QueryBlock::Start(const HeadGroup& group, int64_t number) {
  sequences_ = &group.sequences;
  entry_ = group.entry;
  key_head_ = group.key_head;
  const Grid size = BlockSizeOf(step_, group.sequences);
  const int64_t heads = step_.heads() / step_.key_heads();
  const int64_t across = CeilDiv(sequences_->queries.size(), size.columns);
  const int64_t head = number / across * size.rows;
  const int64_t query = number % across * size.columns;
  heads_ = Span{head, std::min(head + size.rows, heads)} + key_head_ * heads;
  queries_ = {query, std::min(query + size.columns, sequences_->queries.size())};
  keys_ = {sequences_->Seen(queries_.begin).begin, sequences_->Seen(queries_.end - 1).end};
  if (step_.Has(Attention::kMask)) SkipHiddenKeys(Attention::kMask);
  if (step_.Has(Attention::kShift) && step_.options.shift_scale > 0) SkipHiddenKeys(Attention::kShift);
  queries_panel_ = Read(Attention::kQuery, scaled_);
  ScaleFloats(queries_panel_.floats(), rows() * queries_panel_.columns.extent,
              static_cast<float>(step_.options.scale));
}

// Clients pad their keys, or spell a causal band out, with a mask or with shifts of minus infinity.
void QueryBlock::SkipHiddenKeys(Attention::Role role) {
  const Array cells = CellsOf(role, keys_);
  const Axes& axes = cells.view.axes;
  const DType dtype = cells.view.dtype;
  const uint16_t half = dtype == DType::kF16 ? 0xFC00 : 0xFF80;
  Span seen{keys_.size(), 0};
  for (int64_t h = 0; h < (axes[0].stride != 0 ? axes[0].extent : 1); ++h) {
    for (int64_t i = 0; i < (axes[1].stride != 0 ? axes[1].extent : 1); ++i) {
      const Byte* row = cells.data() + h * axes[0].stride + i * axes[1].stride;
      if (role == Attention::kMask) {
        WidenToSeen<Byte>(
            row, axes[2], [](Byte byte) { return byte != 0; }, seen);
      } else if (dtype == DType::kF32) {
        WidenToSeen<float>(
            row, axes[2], [](float x) { return x < std::numeric_limits<float>::lowest(); }, seen);
      } else {
        WidenToSeen<uint16_t>(
            row, axes[2], [half](uint16_t bits) { return bits == half; }, seen);
      }
    }
  }
  keys_ = seen.size() > 0 ? seen + keys_.begin : Span();
}

Array QueryBlock::RowsOf(Attention::Role role) const {
  return Array::At(step_.views[role], addresses_)
      .Select(0, sequences_->batch.begin + entry_)
      .Part(0, heads_)
      .Part(1, queries_ + sequences_->queries.begin);
}

Array QueryBlock::CellsOf(Attention::Role role, Span keys) const {
  Array all = Array::At(step_.views[role], addresses_);
  for (Axis& axis : all.view.axes) axis.stride = axis.extent > 1 ? axis.stride : 0;
  return all.Select(0, sequences_->batch.begin + entry_).Part(0, heads_).Part(1, queries_).Part(2, keys);
}

Panel QueryBlock::Read(Attention::Role role, Scratch& scratch) const {
  const Array from = RowsOf(role);
  float* floats = scratch.Floats(from.view.size());
  CopyArray(from, Array::Dense(floats, DType::kF32, from.view.shape()));
  return Panel::OfFloats(floats, rows(), from.extent(2), from.extent(2));
}

void QueryBlock::Write(Attention::Role role, float* floats) const {
  const Array to = RowsOf(role);
  CopyArray(Array::Dense(floats, DType::kF32, to.view.shape()), to);
}

// Calls visit(page, first) with the rows of some keys, of which `first` come before.
template <class Visit>
void QueryBlock::ForEachPage(Attention::Role role, Span keys, Visit visit) const {
  const View& view = step_.views[role];
  const int64_t entry = sequences_->key_batch + entry_;
  const Panel first{Resolve(addresses_, view.origin) + key_head_ * view.axes[1].stride, view.dtype,
                    view.axes[2], view.axes[3]};
  const auto part = [&](int64_t number, Span tokens) {
    Panel page = first.Part(tokens, {0, view.extent(3)});
    page.data += number * view.axes[0].stride;
    return page;
  };
  const Span tokens = keys + sequences_->keys.begin;
  if (!step_.Has(Attention::kTable)) return visit(part(entry, tokens), 0);
  const View& table = step_.views[Attention::kTable];
  const Integers pages{Resolve(addresses_, table.origin) + entry * table.axes[0].stride, table.extent(1),
                       table.axes[1].stride, table.width()};
  for (int64_t at = tokens.begin, size = view.extent(2), count = 0; at < tokens.end; at += count) {
    const int64_t page = pages[at / size];
    if (page < 0 || page >= view.extent(0))
      BadData{BadData::Kind::kIndex, at / size, page, view.extent(0)}.Throw();
    count = std::min(size - at % size, tokens.end - at);
    visit(part(page, {at % size, at % size + count}), at - tokens.begin);
  }
}

void QueryBlock::MultiplyByEach(const Panel& rows, Attention::Role role, Span keys, float* tile) {
  ForEachPage(role, keys, [&](const Panel& page, int64_t first) {
    multiplier_.Multiply(rows, page.Transposed(), {tile + first, kStride});
  });
}

void QueryBlock::AddWeighted(float* tile, Attention::Role role, Span keys, float* sums) {
  ForEachPage(role, keys, [&](const Panel& page, int64_t first) {
    multiplier_.Multiply(TileOf(tile + first, {0, page.rows.extent}), page,
                         {sums, page.columns.extent, true});
  });
}

float* QueryBlock::Score(Span keys, float* greatest) {
  float* const tile = scores_.Floats(rows() * kStride);
  MultiplyByEach(queries_panel_, Attention::kKey, keys, tile);
  // Each gives the cells of one head.
  const auto reader_of = [&](Attention::Role role, PanelReader& reader, DType dtype) {
    const Array all = step_.Has(role) ? CellsOf(role, keys) : Array();
    return [all, &reader, dtype, cells = Matrix()](int64_t head) mutable {
      if (all.base == nullptr || (head > 0 && all.view.axes[0].stride == 0)) return cells;
      const Panel panel{all.data() + head * all.view.axes[0].stride,
                        dtype == DType::kF32 ? all.view.dtype : dtype, all.view.axes[1], all.view.axes[2]};
      return cells = reader.Read(panel, dtype, false);
    };
  };
  auto shifts_of = reader_of(Attention::kShift, shifts_, DType::kF32);
  auto masks_of = reader_of(Attention::kMask, masks_, DType::kU8);
  for (int64_t head = 0, row = 0; head < heads_.size(); ++head) {
    const Matrix shifts = shifts_of(head);
    const Matrix masks = masks_of(head);
    for (int64_t i = 0; i < queries_.size(); ++i, ++row) {
      const Span seen = sequences_->Seen(queries_.begin + i) + -keys.begin;
      const auto clamped = [&](int64_t j) { return std::clamp<int64_t>(j, 0, keys.size()); };
      greatest[row] = BiasScores(tile + row * kStride, keys.size(),
                                 {{clamped(seen.begin), clamped(seen.end)},
                                  static_cast<const float*>(shifts.data) + i * shifts.row_stride,
                                  static_cast<float>(step_.options.shift_scale),
                                  static_cast<const Byte*>(masks.data) + i * masks.row_stride});
    }
  }
  return tile;
}

void QueryBlock::Drop(int64_t row, Span keys, float* values) const {
  if (!step_.Has(Attention::kKept)) return;
  const int64_t head = entry_ * step_.heads() + heads_.begin + row / queries_.size();
  const int64_t query = head * sequences_->queries.size() + queries_.begin + row % queries_.size();
  DropFloats(values, keys.size(), Resolve(addresses_, step_.views[Attention::kKept].origin),
             sequences_->first_bit + query * sequences_->keys.size() + keys.begin);
}

}  // namespace foothill::cpu
