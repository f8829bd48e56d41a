#include "runtime/trace.h"
#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>
#include "core/settings.h"

namespace foothill::runtime {

namespace {

std::atomic<Trace*> opened = nullptr;

// Never 0, since a viewer hides such work, and a speed divides by it.
double Microseconds(Time begin, Time end) {
  return std::max(std::chrono::duration<double, std::micro>(end - begin).count(), 0.001);
}

}  // namespace

Trace* Trace::Open() {
  const std::string& path = GetSettings().trace_path;
  if (path.empty()) return nullptr;
  std::FILE* file = std::fopen(path.c_str(), "we");
  FH_CHECK(file != nullptr, ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_TRACE is \"{}\" but that file cannot be written: {}", path, std::strerror(errno));
  std::fputs(R"([{"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "Foothill"}})", file);
  std::fflush(file);
  return opened = new Trace(file);
}

// All this text is ours and is ASCII, for which fmt's escapes are JSON's.
void Trace::Add(int64_t track, const char* name, Time begin, const Plan& plan, const std::string& kernels) {
  const Time end = Time::clock::now();
  Write(track, name, begin, end,
        fmt::format(R"("shapes": {:?}, "plan": {:?}, "kernel": {:?}, "bytes written": {}, "GB/s": {:.3f})",
                    plan.operands ? *plan.operands : "", ToString(plan), kernels, plan.written_bytes,
                    static_cast<double>(plan.written_bytes) / Microseconds(begin, end) / 1000));
}

void Trace::Write(int64_t track, const char* name, Time begin, Time end, const std::string& details) {
  std::string event = fmt::format(
      ",\n"
      R"({{"ph": "X", "name": {:?}, "pid": 1, "tid": {}, "ts": {:.3f}, "dur": {:.3f}, "args": {{{}}}}})",
      name, track, Microseconds(start_, begin), Microseconds(begin, end), details);
  const std::lock_guard lock(mutex_);
  if (file_ == nullptr) return;
  if (named_tracks_.insert(track).second) {
    event += fmt::format(
        ",\n"
        R"({{"ph": "M", "name": "thread_name", "pid": 1, "tid": {}, "args": {{"name": "{}"}}}})",
        track, track == kHostTrack ? "host" : fmt::format("stream {}", track));
  }
  // Flushed at once, so that a crash loses only the closing bracket, which viewers do without.
  std::fputs(event.c_str(), file_);
  std::fflush(file_);
}

void Trace::CloseIfOpen() {
  if (Trace* trace = opened) trace->Close();
}

void Trace::Close() {
  const std::lock_guard lock(mutex_);
  if (file_ == nullptr) return;
  std::fputs("]\n", file_);
  const bool failed = std::ferror(file_) != 0;
  if (std::fclose(std::exchange(file_, nullptr)) != 0 || failed)
    std::fputs("foothill: the file that FOOTHILL_TRACE names could not be written in full\n", stderr);
}

}  // namespace foothill::runtime
