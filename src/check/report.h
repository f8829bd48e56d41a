// Findings, and how they reach the user.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "check/site.h"
#include "core/error.h"
#include "core/name.h"

namespace foothill::check {

enum class Fault : uint8_t {
  kOutOfBounds,
  kUseAfterFree,
  kUnsynchronized,
  kDeadHandle,
  kHostPointer,
  kWorkspace,
  // From here on they are warnings.
  kUninitialized,
  kPortability,
  kFailedCall,
  kLeak,
};

// Something that a call did, such as "freed".
struct Side {
  const char* deed;
  const Site* site;
};

struct Finding {
  Fault fault;
  Name argument;
  std::string text;         // It follows the argument's name.
  std::vector<Side> sides;  // The first is the call at fault.
  const char* rule = "";    // Tells apart the findings of one kind on one argument.
};

// Prints it, unless the same was found at the same sites before.
void Report(const Finding& finding);
// Reports it, and refuses the call.
[[noreturn]] void Refuse(const Finding& finding);
// Reports why the current call fails, since most programs print only the status.
void ReportFailure(const Error& error) noexcept;

// What is alive at the end, by where it was made.
class Leaks {
 public:
  void Add(const Site* made, const char* kind, int64_t bytes = 0);
  void Report() const;

 private:
  struct Group {
    const Site* made;
    const char* kind;
    int64_t count;
    int64_t bytes;
  };
  std::vector<Group> groups_;
  std::map<const Site*, size_t> index_;
};

void ForgetFindings();

// Silent if nothing was found.
void PrintSummary();
// It takes no lock.
bool HasErrors();

}  // namespace foothill::check
