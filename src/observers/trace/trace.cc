#include "observers/trace/trace.h"

#include <set>

#include "core/json.h"
#include "core/settings.h"
#include "observers/trace/trace_file.h"

namespace foothill::trace {
namespace {

using runtime::Time;

// Never 0, since a viewer hides such work, and a speed divides by it.
double Microseconds(Time begin, Time end) {
  return std::max(std::chrono::duration<double, std::micro>(end - begin).count(), 0.001);
}

// A stream's track is its number. The first thread to need one gets this, and the others lie beyond the
// streams.
constexpr int64_t kHostTrack = 0;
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

std::string DescribeOperands(std::span<const runtime::Operand> operands) {
  constexpr int64_t kMaxListItems = 8;
  std::vector<std::string> lines;
  for (const runtime::Operand& operand : operands) {
    if (operand.name.index < kMaxListItems)
      lines.push_back(fmt::format("{}: {} {}", operand.name, operand.view.dtype, operand.view.shape()));
    if (operand.name.index == kMaxListItems) lines.emplace_back("...");
  }
  return Joined(lines, "; ");
}

std::string DescribeJob(const runtime::TaskRecord& record, Time end) {
  const Plan& plan = record.job->plan();
  const std::string kernels = record.kernels != nullptr ? Joined(*record.kernels, ", ") : "none: it failed";
  // This text is ours and is ASCII, for which fmt's escapes are JSON's.
  std::string details =
      fmt::format(R"("shapes": {:?}, "plan": {:?}, "kernel": {:?}, "bytes written": {}, "GB/s": {:.3f})",
                  plan.operands ? *plan.operands : "", ToString(plan), kernels, plan.written_bytes,
                  static_cast<double>(plan.written_bytes) / Microseconds(record.begin, end) / 1000);
  if (const runtime::PythonLine* line = record.job->origin())
    details +=
        R"(, "python": )" + Json::Quote(fmt::format("{} {}:{}", line->function, line->file, line->number));
  return details;
}

class Writer {
 public:
  explicit Writer(std::string path) : path_(std::move(path)), file_(path_) {}

  void Write(const runtime::TaskRecord& record) {
    const Time end = Time::clock::now();
    const int64_t track = record.stream == runtime::kCallingThread ? TrackOfThisThread() : record.stream;
    const std::string place = fmt::format(R"("pid": {}, "tid": {})", getpid(), track);
    const std::string event =
        fmt::format(R"({{"ph": "X", "name": {:?}, {}, "ts": {:.3f}, "dur": {:.3f}, "args": {{{}}}}})",
                    record.name, place, Microseconds(start_, record.begin), Microseconds(record.begin, end),
                    record.job != nullptr ? DescribeJob(record, end) : "");
    const std::lock_guard lock(mutex_);
    if (!file_) file_.emplace(path_);
    file_->Append(event);
    if (named_tracks_.insert(track).second)
      file_->Append(fmt::format(R"({{"ph": "M", "name": "thread_name", {}, "args": {{"name": "{}"}}}})",
                                place, NameOfTrack(track)));
  }

  void Close() {
    const std::lock_guard lock(mutex_);
    if (file_) file_->Close();
  }

 private:
  const Time start_ = Time::clock::now();
  const std::string path_;
  std::optional<TraceFile> file_;  // A forked child has none until it has something to show.
  std::set<int64_t> named_tracks_;
  runtime::Mutex mutex_{[this] {
    file_.reset();
    named_tracks_.clear();
  }};
};

class Tracer final : public runtime::Observer {
 public:
  bool Wants(runtime::Detail detail) override { return detail == runtime::Detail::kTimes && IsOn(); }
  void OnStart() override { IsOn(); }
  void OnExit(runtime::Exit how, bool& /*has_failed*/) override {
    if (how == runtime::Exit::kNormal && writer_ != nullptr) writer_.load()->Close();
  }
  void OnPlanned(const char* /*name*/, std::span<const runtime::Operand> operands, Plan& plan,
                 uint64_t& /*workspace_bytes*/) override {
    if (IsOn()) plan.operands = std::make_shared<std::string>(DescribeOperands(operands));
  }
  void OnTaskDone(const runtime::TaskRecord& record) override {
    if (IsOn()) writer_.load()->Write(record);
  }

 private:
  // The first call opens the file, and is refused if it cannot.
  bool IsOn() {
    static const bool is_on = [this] {
      const std::string& path = settings::trace_path.value();
      if (path.empty()) {
        Detach();
      } else {
        writer_ = new Writer(path);
      }
      return !path.empty();
    }();
    return is_on;
  }

  std::atomic<Writer*> writer_ = nullptr;
};

constinit Tracer tracer;

}  // namespace

runtime::Observer& GetObserver() { return tracer; }

}  // namespace foothill::trace
