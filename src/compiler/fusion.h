// The steps that run programs. A program computes all that it needs on the way, so that memory is read once,
// but for what would cost less if it were computed beforehand.
#pragma once

#include <optional>

#include "compiler/buffers.h"

namespace foothill::compiler {

// For these, one more step costs more than it can save.
inline constexpr int64_t kFewElements = 1024;

class Fuser {
 public:
  Fuser(Schedule& schedule, Buffers& buffers, Plan& plan)
      : schedule_(schedule), buffers_(buffers), plan_(plan) {}

  // That of the task in hand.
  void set_time(int time) { time_ = time; }

  // The value broadcasts to `to`, and has its dtype.
  void Write(const View& to, const Node& value, bool is_own_memory = false);
  // Does the first few of the tasks in one step, if they share reductions along rows that are dense and stay
  // in cache. So a softmax or a norm reads its input once. Gives their number, which may be 0.
  size_t WriteRows(std::span<const Task> tasks);

  // Each of these three has its own memory as `to`.
  void AddScan(const View& to, const Node& scan);
  void AddArgMax(const View& to, const Node& arg_max);
  void AddScatter(const View& to, const Node& scatter);

 private:
  struct Store {
    const View* to;
    const Node* value;
  };
  // The reductions of a step that takes whole rows.
  struct Rows {
    const Node* first = nullptr;
    int instructions = 0;
  };

  bool IsFused(const Node& node) const;
  bool IsWorthKeeping(const Node& node, int64_t elements);
  void CutOut(const Node& node, int64_t elements, int walk, bool keeps_reductions = false);
  void Spill(const Node& node);
  bool Admit(const Node& node, int walk, Rows& rows);
  bool AddRows(std::span<const Store> stores, const Node& reduction);
  void AddReduce(const View& to, const Node& terms, AxisSet axes, Combiner combiner, bool gives_index);
  void WriteThroughTemporary(const View& to, const Node& value);

  Schedule& schedule_;
  Buffers& buffers_;
  Plan& plan_;
  int time_ = 0;
};

}  // namespace foothill::compiler
