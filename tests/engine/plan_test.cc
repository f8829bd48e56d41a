#include <gmock/gmock.h>

#include "compiler/compile.h"
#include "graph/elementwise.h"
#include "graph/reductions.h"
#include "plan/build.h"
#include "plan/simplify.h"
#include "plan/stage.h"
#include "plan/workspace.h"

namespace foothill::test {
namespace {

constexpr Place kIn{kFirstOperandSlot, 0};
constexpr Place kOut{kFirstOperandSlot + 1, 0};

View FloatView(Place place, const Shape& shape) { return View::Dense(place, DType::kF32, shape); }

TEST(Simplify, DropsUnitLoops) {
  Loops loops = {{1, 5, 5}, {3, 4, 4}, {1, 9, 9}};
  DropUnitLoops(loops);
  EXPECT_EQ(loops, (Loops{{3, 4, 4}}));
}

TEST(Simplify, WritesForwardsWithTheShortestStepInnermost) {
  Move walk{kIn, kOut + 8, {{3, 40, -4}, {10, 4, 12}}};
  OrderByDestination(walk.from, walk.to, walk.loops);
  EXPECT_EQ(walk.loops, (Loops{{10, 4, 12}, {3, -40, 4}}));
  EXPECT_EQ(walk.from, kIn + 80);
  EXPECT_EQ(walk.to, kOut);
}

TEST(Simplify, MergesOnlyLoopsThatContinueOnBothSides) {
  Loops loops = {{2, 0, 480}, {3, 0, 160}, {4, 48, 40}, {5, 8, 8}, {2, 4, 4}};
  MergeLoops(loops);
  EXPECT_EQ(loops, (Loops{{6, 0, 160}, {4, 48, 40}, {10, 4, 4}}));
}

TEST(Simplify, WidensOnlyAContiguousRun) {
  Move move{kIn, kOut, {{4, 48, 40}, {10, 4, 4}}, 4};
  WidenRun(move.loops, move.run);
  WidenRun(move.loops, move.run);
  EXPECT_EQ(move.run, 40);
  EXPECT_EQ(move.loops, (Loops{{4, 48, 40}}));
}

TEST(Build, ADenseCopyIsOneRun) {
  Plan plan;
  AddCopy(plan, FloatView(kIn, {2, 1, 3, 4}), FloatView(kOut, {2, 1, 3, 4}));
  AddCopy(plan, FloatView(kIn, {0}), FloatView(kOut, {0}));
  EXPECT_EQ(ToString(plan), "move #0+0 -> #1+0 run 96");
}

TEST(Build, PartsWithContiguousRowsShareAJoin) {
  Plan plan;
  const View whole = FloatView(kOut, {5, 6});
  JoinBuilder builder(plan, 1, 3);
  builder.Add(FloatView(kIn, {5, 2}), whole.Slice(1, 0, 2));
  builder.Add(FloatView(kIn, {5, 4}).Slice(1, 0, 2, 2), whole.Slice(1, 2, 2));
  builder.Add(FloatView(kIn, {5, 9}).Slice(1, 0, 2), whole.Slice(1, 4, 2));
  builder.Finish();
  EXPECT_EQ(ToString(plan), "move #0+0 -> #1+8 5x(16, 24) 2x(8, 4) run 4\njoin 2 strips, 5 rows of 16 bytes");
}

TEST(Build, APadIsOneStep) {
  Plan plan;
  AddRemap(plan, FloatView(kIn, {2, 3}), FloatView(kOut, {2, 5}),
           {Segments{{2, 0, Segment::Source::kRepeated}, {3, 0, Segment::Source::kForward}}});
  EXPECT_EQ(ToString(plan), "pad #0+0 -> #1+0 2x(12, 20) row 3 to 2+3 width 4");
}

TEST(Stage, CopiesOnlyTheElementsThatAreRead) {
  Plan plan;
  View column = FloatView(kIn, {4, 100}).Slice(1, 0, 1);
  column.axes[1] = {3, 0};
  AddCopy(plan, column, FloatView(kOut, {4, 3}));
  std::array<Byte, 2000> memory{};
  EXPECT_FALSE(StageOverlaps(plan, std::array<Byte*, 4>{nullptr, nullptr, &memory[0], &memory[4]}));
  const std::optional<Plan> staged =
      StageOverlaps(plan, std::array<Byte*, 4>{nullptr, nullptr, &memory[0], &memory[399]});
  ASSERT_TRUE(staged);
  EXPECT_EQ(ToString(*staged),
            "move #0+0 -> workspace+0 4x(400, 4) run 4\nmove workspace+0 -> #1+0 4x(4, 12) 3x(0, 4) run 4");
  EXPECT_EQ(staged->workspace_bytes, 64);
}

TEST(Stage, LeavesAnOutputThatIsReadAgain) {
  Plan plan;
  AddCopy(plan, FloatView(kIn, {4}), FloatView(kOut, {4}));
  AddCopy(plan, FloatView(kOut, {4}), FloatView(kOut + 16, {4}));
  std::array<Byte, 64> memory{};
  const std::optional<Plan> staged =
      StageOverlaps(plan, std::array<Byte*, 4>{nullptr, nullptr, &memory[4], &memory[0]});
  ASSERT_TRUE(staged);
  EXPECT_EQ(ToString(*staged),
            "move #0+0 -> workspace+0 run 16\nmove workspace+0 -> #1+0 run 16\nmove #1+0 -> #1+16 run 16");
}

TEST(Stage, AMapMayWorkInPlaceUnlessALaterStepReadsTheInput) {
  Plan plan;
  compiler::Goals goals;
  goals.outputs.emplace_back(FloatView(kOut, {4}), -graph::Input(FloatView(kIn, {4})));
  compiler::Compile(goals, plan);
  std::array<Byte, 64> memory{};
  const std::array<Byte*, 4> same = {nullptr, nullptr, &memory[0], &memory[0]};
  EXPECT_FALSE(StageOverlaps(plan, same));
  EXPECT_TRUE(StageOverlaps(plan, std::array<Byte*, 4>{nullptr, nullptr, &memory[0], &memory[4]}));
  AddCopy(plan, FloatView(kIn, {4}), FloatView(kOut + 16, {4}));
  EXPECT_TRUE(StageOverlaps(plan, same));
}

TEST(Workspace, TemporariesThatNeverMeetShareTheirPlace) {
  Plan plan;
  View last = FloatView(kIn, {16});
  for (int i = 0; i < 3; ++i) {
    const View next = AddTemporary(plan, DType::kF32, {16});
    AddCopy(plan, std::exchange(last, next), next);
  }
  PackWorkspace(plan);
  EXPECT_EQ(ToString(plan),
            "move #0+0 -> workspace+0 run 64\nmove workspace+0 -> workspace+64 run 64\nmove workspace+64 -> "
            "workspace+0 run 64");
  EXPECT_EQ(plan.workspace_bytes, 128);
}

TEST(Plan, PoolsItsConstants) {
  Plan plan;
  const auto add = [&](std::vector<Byte> bytes) { return plan.AddConstant(bytes).offset; };
  EXPECT_THAT((std::array{add({1, 2}), add({3, 4}), add({1, 2})}), testing::ElementsAre(0, 2, 0));
}

TEST(Plan, ASumCostsWhatItReads) {
  Plan plan;
  compiler::Goals goals;
  goals.outputs.emplace_back(FloatView(kOut, {1}), graph::Sum(graph::Input(FloatView(kIn, {1 << 20})), 1));
  compiler::Compile(goals, plan);
  EXPECT_LT(plan.written_bytes, 100);
  EXPECT_GE(plan.cost, 2 << 20);
}

}  // namespace
}  // namespace foothill::test
