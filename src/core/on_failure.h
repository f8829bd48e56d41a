#pragma once

#include <exception>
#include <utility>

namespace foothill {

// Undoes a step if an exception leaves the scope, so that a call which fails half-way leaves nothing behind.
template <class Undo>
class OnFailure {
 public:
  explicit OnFailure(Undo undo) : undo_(std::move(undo)) {}
  OnFailure(const OnFailure&) = delete;
  OnFailure& operator=(const OnFailure&) = delete;
  ~OnFailure() {
    if (std::uncaught_exceptions() > outer_exceptions_) undo_();
  }

 private:
  Undo undo_;
  int outer_exceptions_ = std::uncaught_exceptions();
};

}  // namespace foothill
