#include "runtime/trace.h"

#include <atomic>
#include <nlohmann/json.hpp>

#include "core/settings.h"

namespace foothill::runtime {

namespace {

std::atomic<Trace*> opened = nullptr;

// Never 0, since a viewer hides such work, and a speed divides by it.
double Microseconds(Time begin, Time end) {
  return std::max(std::chrono::duration<double, std::micro>(end - begin).count(), 0.001);
}

// The first thread to need one gets kHostTrack, and the others lie beyond the streams.
constexpr int64_t kMoreHostTracks = 1'000'000'000;

int64_t TrackOfThisThread() {
  static std::atomic<int64_t> threads = 0;
  thread_local const int64_t number = ++threads;
  return number == 1 ? kHostTrack : kMoreHostTracks + number;
}

std::string NameOfTrack(int64_t track) {
  if (track == kHostTrack) return "host";
  return track > kMoreHostTracks ? fmt::format("host {}", track - kMoreHostTracks)
                                 : fmt::format("stream {}", track);
}

}  // namespace

Trace* Trace::Open() {
  const std::string& path = settings::trace_path.value();
  return opened = path.empty() ? nullptr : new Trace(path);
}

const PythonLine* Trace::OriginOfJob() {
  const PythonLines lines = PythonStack::Here().lines;
  return lines.empty() ? nullptr : lines[0];
}

void Trace::Add(int64_t track, const Job& job, Time begin, const std::string& kernels) {
  const Time end = Time::clock::now();
  const Plan& plan = job.plan();
  // This text is ours and is ASCII, for which fmt's escapes are JSON's.
  std::string details =
      fmt::format(R"("shapes": {:?}, "plan": {:?}, "kernel": {:?}, "bytes written": {}, "GB/s": {:.3f})",
                  plan.operands ? *plan.operands : "", ToString(plan), kernels, plan.written_bytes,
                  static_cast<double>(plan.written_bytes) / Microseconds(begin, end) / 1000);
  if (const PythonLine* line = job.origin())
    details += R"(, "python": )" +
               nlohmann::json(fmt::format("{} {}:{}", line->function, line->file, line->number)).dump();
  Write(track, job.name(), begin, end, details);
}

void Trace::Write(int64_t track, const char* name, Time begin, Time end, const std::string& details) {
  if (track == kHostTrack) track = TrackOfThisThread();
  const std::string place = fmt::format(R"("pid": {}, "tid": {})", getpid(), track);
  const std::string event =
      fmt::format(R"({{"ph": "X", "name": {:?}, {}, "ts": {:.3f}, "dur": {:.3f}, "args": {{{}}}}})", name,
                  place, Microseconds(start_, begin), Microseconds(begin, end), details);
  const std::lock_guard lock(mutex_);
  if (!file_) file_.emplace(path_);
  file_->Append(event);
  if (named_tracks_.insert(track).second)
    file_->Append(fmt::format(R"({{"ph": "M", "name": "thread_name", {}, "args": {{"name": "{}"}}}})", place,
                              NameOfTrack(track)));
}

void Trace::CloseIfOpen() {
  Trace* trace = opened;
  if (trace == nullptr) return;
  const std::lock_guard lock(trace->mutex_);
  if (trace->file_) trace->file_->Close();
}

}  // namespace foothill::runtime
