#pragma once

#include <gtest/gtest.h>
#include <future>
#include <memory>
#include "acl/acl.h"

namespace foothill::test {

// Holds up a stream until it is opened, or goes out of scope.
class Gate {
 public:
  explicit Gate(aclrtStream stream) {
    const auto wait = [](void* opened) {
      std::unique_ptr<std::future<void>>(static_cast<std::future<void>*>(opened))->wait();
    };
    EXPECT_EQ(aclrtLaunchHostFunc(stream, wait, new std::future<void>(promise_.get_future())), 0);
  }
  void Open() { promise_.set_value(); }

 private:
  std::promise<void> promise_;
};

inline aclrtStream NewStream() {
  aclrtStream stream = nullptr;
  EXPECT_EQ(aclrtCreateStream(&stream), 0);
  return stream;
}

inline aclrtEvent NewExEvent(uint32_t flag = ACL_EVENT_SYNC) {
  aclrtEvent event = nullptr;
  EXPECT_EQ(aclrtCreateEventExWithFlag(&event, flag), 0);
  return event;
}

inline aclrtEvent NewFlagEvent(uint32_t flag = ACL_EVENT_SYNC) {
  aclrtEvent event = nullptr;
  EXPECT_EQ(aclrtCreateEventWithFlag(&event, flag), 0);
  return event;
}

inline bool IsHeldUp(aclrtStream stream) { return aclrtSynchronizeStreamWithTimeout(stream, 20) == 507046; }

// From a thread that has no context, no messages and no last error.
template <class Body>
void OnNewThread(Body body) {
  std::async(std::launch::async, body).get();
}

}  // namespace foothill::test
