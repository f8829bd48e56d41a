// What both directions of attention do with a block of queries: find their scores, a tile of keys at a time.
#pragma once

#include "backends/cpu/array.h"
#include "backends/cpu/matmul/multiplier.h"

namespace foothill::cpu {

// The queries of one sequence that read one key head.
struct HeadGroup {
  const Attention::Sequences& sequences;
  int64_t entry;  // Among those.
  int64_t key_head;
};

// A block has a row for each of some queries, in each of some heads. Its buffers serve one block after
// another.
class QueryBlock {
 public:
  static constexpr int64_t kMostRows = 144;
  static constexpr int64_t kMostKeys = 256;
  // Between the rows of a tile. It is an odd number of lines, so that they fall on different sets of the
  // cache.
  static constexpr int64_t kStride = kMostKeys + kWidestVector;

  QueryBlock(const Attention& step, Addresses addresses) : step_(step), addresses_(addresses) {}

  static int64_t CountIn(const Attention& step, const Attention::Sequences& sequences);
  // It becomes one of those.
  void Start(const HeadGroup& group, int64_t number);

  int64_t rows() const { return heads_.size() * queries_.size(); }
  // No query of the block sees any other key. They count from the start of the sequence.
  Span keys() const { return keys_; }
  // Scaled.
  Panel queries() const { return queries_panel_; }

  // Its part of a view, as [heads, queries, elements].
  Array RowsOf(Attention::Role role) const;
  // Likewise, for one that has an element for each score.
  Array CellsOf(Attention::Role role, Span keys) const;
  // A copy of RowsOf as a matrix of floats, and the way back.
  Panel Read(Attention::Role role, Scratch& scratch) const;
  void Write(Attention::Role role, float* floats) const;

  // The tile of scores for these keys. Each row's greatest goes to `greatest`.
  float* Score(Span keys, float* greatest);
  // Clears those in a row of a tile that dropout takes.
  void Drop(int64_t row, Span keys, float* values) const;

  // With the keys or the values: the dot products of each row with those of some keys, as a tile.
  void MultiplyByEach(const Panel& rows, Attention::Role role, Span keys, float* tile);
  // Adds to each row of `sums` those of some keys, weighted by a tile.
  void AddWeighted(float* tile, Attention::Role role, Span keys, float* sums);

  Panel TileOf(float* tile, Span keys) const { return Panel::OfFloats(tile, rows(), keys.size(), kStride); }
  Multiplier& multiplier() { return multiplier_; }

 private:
  template <class Visit>
  void ForEachPage(Attention::Role role, Span keys, Visit visit) const;
  void SkipHiddenKeys(Attention::Role role);

  const Attention& step_;
  const Addresses addresses_;
  const Attention::Sequences* sequences_ = nullptr;
  int64_t entry_ = 0;
  int64_t key_head_ = 0;
  Span heads_;
  Span queries_;  // From the start of the sequence.
  Span keys_;
  Panel queries_panel_{};
  Scratch scaled_;
  Scratch scores_;
  PanelReader shifts_;
  PanelReader masks_;
  Multiplier multiplier_;
};

const char* RunAttentionGradient(const Attention& step, Addresses addresses);

}  // namespace foothill::cpu
