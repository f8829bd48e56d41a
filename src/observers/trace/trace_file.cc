#include "observers/trace/trace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "core/error.h"
#include "observers/run.h"

namespace foothill::trace {
namespace {

using runtime::File;

constexpr std::string_view kClosing = "]\n";
constexpr std::string_view kOpening = R"([{"ph": "M", "name": "process_name", "args": {"name": "Foothill")";

}  // namespace

TraceFile::TraceFile(const std::string& path) {
  // A forked child keeps it, even if it outlives its forebears.
  static const auto* const run = new std::string(observers::NameOfRun("FOOTHILL_TRACE"));
  const std::string heading = fmt::format(R"({}, "run": "{}"}})", kOpening, *run);
  std::filesystem::path name = path;
  while (!Claim(name, heading))
    name.replace_filename(fmt::format("{}.{}{}", name.stem().string(), getpid(), name.extension().string()));
  Write(fmt::format(R"({}, "pid": {}}})", heading, getpid()));
}

bool TraceFile::Claim(const std::string& path, std::string_view heading) {
  constexpr mode_t kReadAndWrite = 0666;
  file_ = File(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, kReadAndWrite));
  struct stat facts {};
  FH_CHECK(file_.is_open() && fstat(file_.descriptor(), &facts) == 0, ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_TRACE is \"{}\" but that file cannot be written: {}", path, std::strerror(errno));
  is_regular_ = S_ISREG(facts.st_mode);
  if (!is_regular_) return true;
  if (flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  std::string start(heading.size(), '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  if (start == heading) return false;
  FH_CHECK(
      facts.st_size == 0 || start.starts_with(kOpening), ACL_ERROR_INVALID_PARAM,
      "FOOTHILL_TRACE is \"{}\" but that file holds something other than Foothill's trace, and is left alone",
      path);
  FH_CHECK(ftruncate(file_.descriptor(), 0) == 0, ACL_ERROR_INVALID_PARAM,
           "FOOTHILL_TRACE is \"{}\" but that file cannot be emptied: {}", path, std::strerror(errno));
  return true;
}

void TraceFile::Append(std::string_view event) { Write(fmt::format(",\n{}", event)); }

void TraceFile::Close() {
  if (!is_regular_) Write(kClosing);
  file_ = File();
}

void TraceFile::Write(std::string_view text) {
  if (!file_.is_open()) return;
  const std::string all = fmt::format("{}{}", text, is_regular_ ? kClosing : "");
  const int64_t size = std::ssize(all);
  const bool is_written = is_regular_ ? bytes_ + size <= runtime::MaxFileBytes() &&
                                            pwrite(file_.descriptor(), all.data(), size, bytes_) == size
                                      : write(file_.descriptor(), all.data(), size) == size;
  bytes_ += std::ssize(text);
  if (is_written) return;
  file_ = File();
  std::fputs("foothill: the file that FOOTHILL_TRACE names could not be written in full\n", stderr);
}

}  // namespace foothill::trace
