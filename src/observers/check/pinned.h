// Queued copies from and to pinned memory. The program's own loads and stores there make no call, so the mode
// looks at the bytes.
#pragma once

#include <atomic>

#include "observers/check/work.h"
#include "runtime/transfer.h"

namespace foothill::check {

// A download that goes to memory of ours, and reaches its target only when somebody may look there.
class HeldDownload {
 public:
  // Null if the work is no download, or if that could harm a sound program.
  static std::shared_ptr<HeldDownload> For(const Work& work, const runtime::Transfer::Rows& rows);

  HeldDownload(const Use& target, const runtime::Transfer::Rows& rows);

  // Its rows are dense.
  Byte* staging() { return staging_.data(); }
  // The stream calls the first after the copy. The later of the two writes the target.
  void Arrive();
  void Release();

 private:
  void DeliverIfLast();

  const std::shared_ptr<runtime::Allocation> allocation_;
  Byte* const target_;
  const runtime::Transfer::Rows rows_;
  std::vector<Byte> staging_;
  std::atomic<int> calls_ = 0;
};

// The copy has just been queued. If it is an upload, the host must leave its source alone.
void WatchCopy(int64_t stream, const Work& work, const std::shared_ptr<HeldDownload>& download);

// A watch ends by comparing an upload's source, or by releasing a download.
// These are the watches on memory that other work is about to use;
void EndWatchesUnder(const Work& work);
// those of copies that the host knows to be over;
void EndFinishedWatches();
// and all, for work that may touch anything.
void EndAllWatches();

}  // namespace foothill::check
