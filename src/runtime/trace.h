// The timeline that FOOTHILL_TRACE asks for, in the Trace Event Format.
#pragma once

#include <fmt/ranges.h>

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "runtime/job.h"
#include "runtime/signal.h"
#include "runtime/trace_file.h"

namespace foothill::runtime {

inline constexpr int64_t kHostTrack =
    0;  // That of the calling thread. The others are the numbers of streams.

class Trace {
 public:
  // Null unless the variable is set. The first call opens the file, and is refused if it cannot.
  static Trace* Get() {
    static Trace* const trace = Open();
    return trace;
  }

  static const PythonLine* OriginOfJob();

  // Work that ends now: a job, or another task such as a wait.
  void Add(int64_t track, const Job& job, Time begin, const std::string& kernels);
  void Add(int64_t track, const char* name, Time begin) { Write(track, name, begin, Time::clock::now(), ""); }
  static void CloseIfOpen();

 private:
  static Trace* Open();
  void Write(int64_t track, const char* name, Time begin, Time end, const std::string& details);
  explicit Trace(std::string path) : path_(std::move(path)), file_(path_) {}

  const Time start_ = Time::clock::now();
  const std::string path_;
  std::optional<TraceFile> file_;  // A forked child has none until it has something to show.
  std::set<int64_t> named_tracks_;
  Mutex mutex_{[this] {
    file_.reset();
    named_tracks_.clear();
  }};
};

// Calls run(kernels). If there is a trace, `run` must name its kernels there, and be over when it returns.
template <class Run>
void Traced(int64_t track, const Job& job, Run run) {
  Trace* trace = Trace::Get();
  if (trace == nullptr) return run(nullptr);
  const Time begin = Time::clock::now();
  KernelNames kernels;
  try {
    run(&kernels);
  } catch (const Error&) {
    trace->Add(track, job, begin, "none: it failed");
    throw;
  }
  trace->Add(track, job, begin, fmt::to_string(fmt::join(kernels, ", ")));
}

}  // namespace foothill::runtime
