#include "runtime/job.h"

#include "plan/stage.h"
#include "runtime/labelled_weights.h"
#include "runtime/trace.h"

namespace foothill::runtime {
namespace {

// Whether a buffer that is written meets one that is not, in n log n.
bool MayAliasAmongMany(std::span<const Buffer> operands) {
  std::vector<std::pair<Span, bool>> spans;
  for (const Buffer& operand : operands) {
    if (operand.data() != nullptr && operand.bounds.size() > 0)
      spans.emplace_back(operand.Used(), operand.written);
  }
  std::ranges::sort(spans, {}, [](const auto& entry) { return entry.first.begin; });
  int64_t written_end = INT64_MIN;
  int64_t read_end = INT64_MIN;
  for (const auto& [span, written] : spans) {
    if (span.begin < (written ? read_end : written_end)) return true;
    int64_t& end = written ? written_end : read_end;
    end = std::max(end, span.end);
  }
  return false;
}

// A cheap test that nearly every call passes, so that few need their footprints compared.
inline bool MayAlias(std::span<const Buffer> operands) {
  if (operands.size() == 2)
    return operands[0].data() != nullptr && operands[0].Used().Meets(operands[1].Used());
  // One side of most operators is a single tensor or a few, and the middle operand is of the other.
  constexpr int kFew = 8;
  int compared = 0;
  const bool few_written = operands.empty() || !operands[operands.size() / 2].written;
  for (const Buffer& a : operands) {
    if (a.written != few_written || a.data() == nullptr) continue;
    if (++compared > kFew) return MayAliasAmongMany(operands);
    const Span used = a.Used();
    for (const Buffer& b : operands) {
      if (b.written != few_written && used.Meets(b.Used())) return true;
    }
  }
  return false;
}

bool MeetsAny(const Buffer& buffer, std::span<const Buffer> others) {
  return std::ranges::any_of(others, [&](const Buffer& other) { return buffer.Used().Meets(other.Used()); });
}

}  // namespace

int64_t WorkspaceNeeded(const Plan& plan, std::span<const Buffer> operands) {
  if (!MayAlias(operands)) return plan.workspace_bytes;
  std::vector<Byte*> addresses(kFirstOperandSlot);
  for (const Buffer& operand : operands) addresses.push_back(operand.data());
  const std::optional<Plan> staged = StageOverlaps(plan, addresses);
  return (staged ? *staged : plan).workspace_bytes;
}

Job::Job(const char* name, std::shared_ptr<const Plan> plan, const Buffer& workspace,
         std::span<const Buffer> operands, Reach reach, const Backend& backend)
    : name_(name), reach_(reach), plan_(std::move(plan)) {
  if (Trace::Get() != nullptr) origin_ = Trace::OriginOfJob();
  addresses_.reserve(kFirstOperandSlot + operands.size());
  allocations_.reserve(operands.size() + 1);
  if (workspace.bounds.size() > 0) {
    Bind(workspace);
  } else {
    addresses_.emplace_back();
  }
  addresses_.emplace_back();
  bool minds_labels = LabelledWeights::Exist();
  for (const Buffer& operand : operands) {
    Bind(operand);
    minds_labels |= operand.is_fractal;
  }
  if (minds_labels) LabelledWeights::Get().Admit(operands, is_copy());
  if (MayAlias(operands)) {
    if (std::optional<Plan> staged = StageOverlaps(*plan_, addresses_))
      plan_ = std::make_shared<const Plan>(*std::move(staged));
  }
  // An overlap may come with new addresses, after the caller was asked for a workspace. And a caller may get
  // away with one that lies in an operand, on a chip whose operator needs none.
  const int64_t needed = plan_->workspace_bytes;
  if (needed > 0 && (needed > workspace.bounds.size() || MeetsAny(workspace, operands)))
    addresses_[kWorkspaceSlot] =
        allocations_.emplace_back(Allocation::Make(MemoryKind::kDevice, 0, needed, needed, backend))->data;
  addresses_[kConstantSlot] = const_cast<Byte*>(plan_->constants.begin());
}

inline void Job::Bind(const Buffer& buffer) {
  Byte* const data = addresses_.emplace_back(buffer.data());
  if (buffer.bounds.size() == 0 || reach_ == Reach::kUnchecked) return;
  FH_CHECK(data != nullptr, ACLNN_ERR_PARAM_NULLPTR, "{} is not empty but its data pointer is null",
           buffer.name);
  // A framework cuts many tensors from one block, and each share in it would cost two atomic operations.
  const std::weak_ptr<Allocation>& known = buffer.memory->allocation;
  const bool is_held = !allocations_.empty() && !known.owner_before(allocations_.back()) &&
                       !allocations_.back().owner_before(known);
  if (!is_held || allocations_.back()->kind == MemoryKind::kMapped) {
    std::shared_ptr<Allocation> found = known.lock();
    if (!found) found = Memory::Get().usable.Find(data);
    if (!found || found->kind == MemoryKind::kMapped) return HoldMappings(buffer);
    allocations_.emplace_back(std::move(found));
  }
  const Allocation& allocation = *allocations_.back();
  const Span allowed = reach_ == Reach::kPadded ? allocation.padded() : allocation.requested();
  const Span used = buffer.Used();
  FH_REQUIRE(allowed.begin <= used.begin && used.end <= allowed.end,
             "{} covers bytes {} to {} of an allocation of {} bytes", buffer.name, used.begin - allowed.begin,
             used.end - allowed.begin, allocation.size);
}

// A view may go on from one mapping into the next.
void Job::HoldMappings(const Buffer& buffer) {
  const std::shared_ptr<Allocation> range = Memory::Get().reserved.Find(buffer.data());
  if (!range) return;  // Memory that is not ours is the caller's to get right.
  for (Span rest = buffer.Used(); rest.size() > 0; rest.begin = allocations_.back()->padded().end) {
    std::shared_ptr<Allocation> next = Memory::Get().usable.Find(Span{rest.begin, rest.begin + 1});
    FH_REQUIRE(next && next->reservation == range,
               "{} covers byte {} of a reserved range, where nothing is mapped", buffer.name,
               rest.begin - range->padded().begin);
    allocations_.emplace_back(std::move(next));
  }
}

void Job::RunNow(const Backend& backend) const {
  const std::shared_ptr<JobQueue> queue = backend.MakeCallersQueue();
  queue->Launch(*this, kHostTrack);
  queue->Settle();
}

}  // namespace foothill::runtime
