#include "cpu/block.h"
#include "cpu/shuffle_table.h"
#include "cpu/steps.h"
#include "cpu/tiles.h"

namespace foothill::cpu {
namespace {

class Mover {
 public:
  Mover(const Move& move, Addresses addresses)
      : loops_(move.loops),
        run_(move.run),
        from_(Resolve(addresses, move.from)),
        to_(Resolve(addresses, move.to)) {}

  void Run() {
    int64_t read = run_;
    for (const Loop& loop : loops_) read *= loop.from_step == 0 ? 1 : loop.count;
    bytes_ = Iterations(loops_) * run_;
    stream_ = ShouldStream(read, bytes_);
    if (loops_.empty() || run_ >= kLongRun) {
      CopyLongRuns();
    } else if (!ShuffleShortRows()) {
      MoveBlocks();
    }
  }

 private:
  Loop PopLoop() {
    const Loop loop = loops_.back();
    loops_.pop_back();
    return loop;
  }

  // Calls visit(block) on tiles of the remaining loops by `columns`.
  template <class Visit>
  void ForEachBlock(const Loop& columns, Grid tile, int64_t work, Visit visit) const {
    ForEachTile({Iterations(loops_), columns.count}, tile, work, [&](Span rows, Span part) {
      ForEachSweep(loops_, rows, from_ + part.begin * columns.from_step, to_ + part.begin * columns.to_step,
                   [&](const Byte* from, Byte* to, const Loop& sweep) {
                     visit(Block{from, to, sweep, {part.size(), columns.from_step, columns.to_step}});
                   });
    });
  }

  // Has `compose` write a block whose cells are `cell_bytes` long, past the cache if its rows have no gaps.
  template <class Compose>
  void Write(Block block, int64_t cell_bytes, Compose compose) const {
    WriteRows(stream_ && block.columns.to_step == cell_bytes, block.to, block.rows.to_step, block.rows.count,
              block.columns.count * cell_bytes, [&](Byte* to, int64_t to_step) {
                block.to = to;
                block.rows.to_step = to_step;
                compose(block);
              });
  }

  void CopyLongRuns() const {
    Grid tile = TileOf(run_, 1);
    // Make several copies of a piece of a repeated source while it is in cache.
    if (!loops_.empty() && loops_.back().from_step == 0) tile.rows = std::max<int64_t>(tile.rows, 8);
    ForEachBlock({run_, 1, 1}, tile, bytes_, [&](const Block& block) {
      (stream_ ? StreamRows : CopyRows)(block.from, block.to, block.rows, block.columns.count);
    });
  }

  // The number of outer loops that leaves the longest row that can be shuffled, or 0. Such a row has no gaps
  // on either side, and the loop around it goes from one to the next.
  size_t LoopsAroundShortRow() const {
    size_t best = 0;
    Region source{0, run_, {}};
    int64_t row_bytes = run_;
    for (size_t i = loops_.size(); i > 0 && row_bytes <= kMaxShuffledRow; --i) {
      const Loop& loop = loops_[i - 1];
      if (loop.to_step != row_bytes) break;
      const Region row = Normalize(source);
      if (row.axes.empty() && std::abs(loop.from_step) == row.width) best = i;
      source.axes.push_back({loop.count, loop.from_step});
      row_bytes *= loop.count;
    }
    return best;
  }

  bool ShuffleShortRows() {
    if (bytes_ < kKiB || 2 * run_ > ShuffleBytes()) return false;
    const size_t outer = LoopsAroundShortRow();
    if (outer == 0) return false;
    RowMap map;
    for (int64_t i = 0; i < run_; ++i) map.push_back(static_cast<int16_t>(i));
    for (size_t level = loops_.size(); level-- > outer;) {
      const size_t inner = map.size();
      for (int64_t i = 1; i < loops_[level].count; ++i) {
        for (size_t j = 0; j < inner; ++j)
          map.push_back(static_cast<int16_t>(map[j] + i * loops_[level].from_step));
      }
    }
    const Loop rows = loops_[outer - 1];
    ShuffleTable table;
    if (!table.Build(map, std::ranges::min(map), rows)) return false;

    while (loops_.size() >= outer) loops_.pop_back();
    Grid tile = TileOf(rows.count, rows.to_step);
    tile.columns -= tile.columns % table.group.count;
    ForEachBlock(rows, tile, bytes_, [&](const Block& block) {
      Write(block, rows.to_step, [&](const Block& b) {
        for (int64_t r = 0; r < b.rows.count; ++r) {
          ShuffleRows(b.from + r * b.rows.from_step, b.to + r * b.rows.to_step, b.columns.count, table);
        }
      });
    });
    return true;
  }

  // If the source is closer together along another loop than along `columns`, makes that one the innermost.
  // A tile then uses all of each source line that it touches.
  bool BringSourceOrderInward(const Loop& columns) {
    size_t closest = loops_.size();
    int64_t least = std::abs(columns.from_step);
    for (size_t i = 0; i < loops_.size(); ++i) {
      const int64_t step = std::abs(loops_[i].from_step);
      if (step != 0 && step < least) std::tie(closest, least) = std::pair(i, step);
    }
    if (closest == loops_.size()) return false;
    std::rotate(loops_.begin() + closest, loops_.begin() + closest + 1, loops_.end());
    return true;
  }

  void MoveBlocks() {
    const Loop columns = PopLoop();
    Grid tile = TileOf(columns.count, run_);
    if (BringSourceOrderInward(columns)) {
      const Grid square = SquareTileOf(columns.count, run_);
      const int64_t rows = loops_.back().count;
      tile = rows > square.rows ? square : TileOf(columns.count, rows * run_);
      if (rows <= square.rows) tile.rows *= rows;
    }
    const bool fills = columns.from_step == 0 && columns.to_step == run_;
    const int64_t work = fills ? bytes_ : std::max(bytes_, bytes_ / run_ * kScalarCost);
    ForEachBlock(columns, tile, work, [&](const Block& block) {
      Write(block, run_, [&](const Block& b) { MoveBlock(b, run_); });
    });
  }

  Loops loops_;
  int64_t run_;
  const Byte* from_;
  Byte* to_;
  int64_t bytes_ = 0;
  bool stream_ = false;
};

}  // namespace

void RunStep(const Move& move, Addresses addresses) { Mover(move, addresses).Run(); }

}  // namespace foothill::cpu
