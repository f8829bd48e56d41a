// The steps that the interpreter runs: Map, Reduce, Scan and Cast.
#include "backends/cuda/steps.h"
#include "backends/cuda/translator.h"
#include "core/integers.h"

namespace foothill::cuda {
namespace {

using Partition = Translator::Partition;

// The least team that has so many threads.
int TeamOf(int64_t threads) {
  return static_cast<int>(threads <= kWarp ? std::bit_ceil(static_cast<uint64_t>(threads))
                                           : RoundUp(threads, kWarp));
}

// The team that covers the columns in the fewest tiles, and in those with the least to spare.
int EvenTeam(int64_t columns, int lanes, int most) {
  const int64_t threads = CeilDiv(columns, lanes);
  return TeamOf(EqualPart(threads, most));
}

AccumulatorKind KindOf(Combiner combiner) {
  return combiner == Combiner::kSum   ? AccumulatorKind::kSum
         : combiner == Combiner::kMax ? AccumulatorKind::kMax
                                      : AccumulatorKind::kProduct;
}

bool Launch(Launcher& launcher, const Interpreter* kernel) {
  if (kernel != nullptr) launcher.Launch(*kernel);
  return kernel != nullptr;
}

// Every load comes before every store, since they may be of the same memory.
void StoreAll(Translator& translator, const Program& program) {
  for (const bool stores : {false, true}) {
    for (const Instruction& instruction : program.code) {
      if (instruction.op != Op::kStore) continue;
      const Translator::Value value = translator.Evaluate(instruction.sources[0]);
      if (stores) translator.Store(instruction, value);
    }
  }
}

// Each team has one tile.
bool RunWithoutReductions(const Program& program, Launcher& launcher, int most_team) {
  constexpr int64_t kLeastColumns = 64;
  size_t first_column = program.loops.size() - 1;
  while (first_column > 0 && Size(Ints(program.loops).subspan(first_column)) < kLeastColumns) --first_column;
  Translator translator(program, first_column, launcher);
  StoreAll(translator, program);
  const int lanes = translator.lanes();
  const int team = EvenTeam(translator.columns(), lanes, most_team);
  return Launch(launcher, translator.Finish({team, lanes, CeilDiv(translator.columns(), team * lanes)}));
}

// A team has a row. If that is one tile, its values wait for the reductions in slots. If not, each reduction
// has a pass of its own, which works them out again.
bool RunWithReductions(const Program& program, Launcher& launcher, int most_team) {
  Translator translator(program, program.loops.size() - 1, launcher);
  const int lanes = translator.lanes();
  const int team = EvenTeam(translator.columns(), lanes, most_team);
  const auto pass = [&](size_t end, const std::function<void()>& add) {
    if (translator.columns() <= team * lanes) return add();
    for (size_t i = 0; i < end; ++i) {
      const Op op = program.code[i].op;
      if (translator.IsSingle(i) && op != Op::kTable && op != Op::kStore) translator.Evaluate(i);
    }
    translator.ForEachTile(add);
  };
  // One thread stores a single value, perhaps where all load one. So they must load it before they meet at a
  // reduction.
  for (size_t i = 0; i < program.code.size(); ++i) {
    if (program.code[i].op == Op::kLoad && translator.IsSingle(i)) translator.Evaluate(i);
  }
  for (size_t i = 0; i < program.code.size(); ++i) {
    const Instruction& reduction = program.code[i];
    if (reduction.op != Op::kReduce) continue;
    const AccumulatorKind kind = KindOf(static_cast<Combiner>(reduction.which));
    pass(i, [&] {
      translator.Accumulate(Code::Op::kTake, kind, reduction.dtype,
                            translator.Evaluate(reduction.sources[0]));
    });
    translator.Define(i, translator.Accumulate(Code::Op::kReduce, kind, reduction.dtype));
  }
  pass(program.code.size(), [&] { StoreAll(translator, program); });
  return Launch(launcher, translator.Finish({team, lanes}));
}

// A Reduce or a Scan. If the rows are too few to fill a card, they are cut into parts. A first kernel then
// combines each part, and a second starts from those.
class Combination {
 public:
  Combination(const Program& program, size_t inner_loops, AccumulatorKind kind, bool scans,
              Launcher& launcher)
      : program_(program),
        first_column_(program.loops.size() - inner_loops),
        kind_(kind),
        scans_(scans),
        launcher_(launcher) {}

  bool Run(int most_team) {
    Translator last(program_, first_column_, launcher_);
    Partition partition = PartitionOf(last, most_team);
    Word128* saved = nullptr;
    int64_t saved_parts = 0;
    if (partition.parts > 1) {
      Translator first(program_, first_column_, launcher_);
      TakeRow(first);
      Accumulate(first, Code::Op::kSavePart);
      Interpreter* kernel = first.Finish(partition);
      if (kernel == nullptr) return false;
      saved_parts = kernel->saved_parts = kernel->parts;
      saved = kernel->saved = launcher_.Scratch<Word128>(kernel->rows * saved_parts);
      launcher_.Launch(*kernel);
      Accumulate(last, Code::Op::kTakeParts);
      if (!scans_)
        partition = {TeamOf(std::min<int64_t>(saved_parts, saved_parts > 1024 ? kThreads : kWarp)),
                     partition.lanes, 1, true};
    }
    if (scans_) {
      if (saved != nullptr) Accumulate(last, Code::Op::kCarry);
      last.ForEachTile(
          [&] { Store(last, Accumulate(last, Code::Op::kScan, last.Evaluate(store_.sources[0]))); });
    } else {
      if (saved == nullptr) TakeRow(last);
      Store(last, Accumulate(last, Code::Op::kReduce));
    }
    Interpreter* kernel = last.Finish(partition);
    if (kernel != nullptr) std::tie(kernel->saved, kernel->saved_parts) = std::pair(saved, saved_parts);
    return Launch(launcher_, kernel);
  }

 private:
  // It knows nothing of the card, so neither does the result.
  Partition PartitionOf(const Translator& translator, int most_team) const {
    constexpr int64_t kEnoughThreads = 1 << 17;
    const int lanes = scans_ || Width(dtype_) == 8 ? Interpreter::kGroup : translator.lanes();
    const int64_t columns = translator.columns();
    const int64_t threads_each = CeilDiv(kEnoughThreads, translator.rows());
    const View& lead = program_.operands[program_.LargestLoad()];
    const int64_t row_step = std::abs(lead.axes[first_column_ - 1].stride);
    const bool goes_down = translator.rows() >= kWarp && row_step != 0 &&
                           row_step < std::abs(lead.axes[program_.loops.size() - 1].stride);
    const int team =
        goes_down ? 1 : EvenTeam(columns, lanes, TeamOf(std::clamp<int64_t>(threads_each, kWarp, most_team)));
    // Each part of a scan reads the sums of all before it.
    const int64_t most_parts = scans_ ? 32 * team : threads_each;
    constexpr int64_t kLeastTiles = 4;
    return {team, lanes,
            std::max<int64_t>(
                std::min({threads_each / team, most_parts, columns / (kLeastTiles * team * lanes)}), 1)};
  }

  Translator::Value Accumulate(Translator& translator, Code::Op op,
                               Translator::Value value = Translator::kNoValue) const {
    return translator.Accumulate(op, kind_, dtype_, value);
  }

  void TakeRow(Translator& translator) const {
    translator.ForEachTile(
        [&] { Accumulate(translator, Code::Op::kTake, translator.Evaluate(store_.sources[0])); });
  }

  void Store(Translator& translator, Translator::Value result) const {
    translator.Store(store_,
                     translator.Convert(result, kind_ == AccumulatorKind::kIndexOfMax ? DType::kI64 : dtype_,
                                        store_.dtype));
  }

  const Program& program_;
  const size_t first_column_;
  const AccumulatorKind kind_;
  const bool scans_;
  Launcher& launcher_;
  const Instruction& store_ = program_.code.back();
  const DType dtype_ = program_.code[store_.sources[0]].dtype;
};

// A program that needs many slots leaves shared memory only for a small team.
template <class Try>
bool WithLargestTeam(int most, Try run) {
  for (; most >= kWarp; most /= 2) {
    if (run(most)) return true;
  }
  return false;
}

bool TryStep(const Map& map, Launcher& launcher) {
  const Program& program = map.program;
  if (program.Has(Op::kReduce))
    return WithLargestTeam(kMostThreads,
                           [&](int most) { return RunWithReductions(program, launcher, most); });
  return WithLargestTeam(kThreads, [&](int most) { return RunWithoutReductions(program, launcher, most); });
}

bool TryStep(const Reduce& reduce, Launcher& launcher) {
  const AccumulatorKind kind = reduce.gives_index ? AccumulatorKind::kIndexOfMax : KindOf(reduce.combiner);
  Combination combination(reduce.program, reduce.inner_loops, kind, false, launcher);
  return WithLargestTeam(kThreads, [&](int most) { return combination.Run(most); });
}

bool TryStep(const Scan& scan, Launcher& launcher) {
  Combination combination(scan.program, scan.inner_loops, KindOf(scan.combiner), true, launcher);
  return WithLargestTeam(kThreads, [&](int most) { return combination.Run(most); });
}

template <class Kind>
const char* Interpret(const Kind& step, Launcher& launcher) {
  const auto attempt = [&](const Kind& form) { return TryStep(form, launcher) ? "interpreter" : nullptr; };
  if (const char* kernel = attempt(step)) return kernel;
  return RunOnCopies(step, launcher, [&](const Step& dense) { return attempt(std::get<Kind>(dense)); });
}

}  // namespace

const char* RunStep(const Map& map, Launcher& launcher) { return Interpret(map, launcher); }
const char* RunStep(const Reduce& reduce, Launcher& launcher) { return Interpret(reduce, launcher); }
const char* RunStep(const Scan& scan, Launcher& launcher) { return Interpret(scan, launcher); }

const char* RunStep(const Cast& cast, Launcher& launcher) {
  Program program{
      {1},
      {{cast.from, cast.from_type, {{1, 0}}}, {cast.to, cast.to_type, {{1, 0}}}},
      {{Op::kLoad, cast.from_type}, {Op::kConvert, cast.to_type}, {Op::kStore, cast.to_type, 0, 1}}};
  program.code[1].sources[0] = 0;
  program.code[2].sources[0] = 1;
  for (const Loop& loop : cast.loops) {
    program.loops.push_back(loop.count);
    program.operands[0].axes.push_back({loop.count, loop.from_step});
    program.operands[1].axes.push_back({loop.count, loop.to_step});
  }
  if (RunWithoutReductions(program, launcher, kThreads)) return "interpreter";

  ConvertElements kernel{Iterations(cast.loops),
                         launcher[cast.from],
                         launcher[cast.to],
                         cast.from_type,
                         cast.to_type,
                         static_cast<int>(Width(cast.from_type)),
                         static_cast<int>(Width(cast.to_type))};
  kernel.from_nest.Add(cast.loops, &Loop::from_step);
  kernel.to_nest.Add(cast.loops, &Loop::to_step);
  launcher.Launch(kernel);
  return "convert";
}

}  // namespace foothill::cuda
