// The Python module's way into the library. It is private to the two, which are always built together.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>
#include "core/profile.h"
#include "core/view.h"
#include "operators/schema/operator.h"
#include "plan/step.h"

namespace foothill::bridge {

// Planning gives an output that does not yet exist its dtype and shape.
struct Array {
  Byte* data = nullptr;
  View view;
  bool exists = true;
};

struct Number {
  DType dtype;
  std::array<Byte, kMaxWidth> bytes;
  bool is_huge_integer = false;  // Too large for 64 bits, and so rounded to a float64.
};

// One for each parameter of an operator, in the order of the C API.
using Argument = std::variant<int64_t, std::vector<int64_t>, Number, Array, std::vector<Array>>;

struct Parameter {
  std::string name;
  bool written;
};

// Where arrays lie if not on the host, and the stream on which their library queues its work.
struct Gpu {
  int device;
  void* stream;
};

// Its methods throw Error.
class PlannedCall {
 public:
  virtual ~PlannedCall() = default;
  virtual int64_t cost() const = 0;
  // Every array has its data by now. On a GPU, the work may still be queued when this returns.
  virtual void Run(std::optional<Gpu> gpu) = 0;
};

struct Operator {
  const ops::Operator* declared;
  std::vector<size_t> kinds;  // For each parameter, the index of its type in Argument.
};

class Library {
 public:
  virtual ~Library() = default;
  virtual Operator Find(const std::string& name) const = 0;
  // The parameters and the arguments must outlive the result.
  virtual std::unique_ptr<PlannedCall> Plan(const Operator& op, Profile profile,
                                            std::span<const Parameter> parameters,
                                            std::span<Argument> arguments) const = 0;
  virtual Profile ProfileOf(const std::string& soc) const = 0;
  virtual int threads() const = 0;
  virtual void SetThreads(int count) const = 0;
  virtual std::vector<std::string> Backends() const = 0;
};

}  // namespace foothill::bridge

extern "C" [[gnu::visibility("default")]] const foothill::bridge::Library* foothillPrivateBridge();
