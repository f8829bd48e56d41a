#include <thread>
#include "support/gate.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

aclrtEvent NewPlainEvent() {
  aclrtEvent event = nullptr;
  EXPECT_EQ(aclrtCreateEvent(&event), 0);
  return event;
}

bool HasHappened(aclrtEvent event) {
  aclrtEventRecordedStatus status{};
  EXPECT_EQ(aclrtQueryEventStatus(event, &status), 0);
  return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
}

TEST(Events, EachKindOrdersTwoStreams) {
  for (aclrtEvent event : {NewPlainEvent(), NewFlagEvent(), NewExEvent()}) {
    const Storage first(64);
    const Storage second(64);
    aclrtStream producer = NewStream();
    aclrtStream consumer = NewStream();
    Gate gate(producer);
    aclrtMemsetAsync(first.device, 64, 7, 64, producer);
    ASSERT_EQ(aclrtRecordEvent(event, producer), 0);
    ASSERT_EQ(aclrtStreamWaitEvent(consumer, event), 0);
    aclrtMemcpyAsync(second.device, 64, first.device, 64, ACL_MEMCPY_DEVICE_TO_DEVICE, consumer);
    EXPECT_TRUE(IsHeldUp(consumer));
    EXPECT_FALSE(HasHappened(event));
    EXPECT_EQ(aclrtSynchronizeEventWithTimeout(event, 5), 507047);
    EXPECT_EQ(aclrtDestroyEvent(event), 0);
    gate.Open();
    EXPECT_EQ(aclrtSynchronizeStream(consumer), 0);
    EXPECT_EQ(second.Download(), Bytes(64, 7));
    EXPECT_EQ(aclrtSynchronizeEvent(event), 107017);
  }
}

TEST(Events, NeverRecorded) {
  aclrtEventStatus status{};
  EXPECT_EQ(aclrtStreamWaitEvent(nullptr, NewPlainEvent()), 107000);
  EXPECT_EQ(aclrtStreamWaitEvent(nullptr, NewExEvent()), 0);
  EXPECT_EQ(aclrtStreamWaitEvent(nullptr, NewExEvent(ACL_EVENT_TIME_LINE)), 207000);
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), 0);
  EXPECT_FALSE(HasHappened(NewPlainEvent()));
  EXPECT_FALSE(HasHappened(NewFlagEvent()));
  EXPECT_TRUE(HasHappened(NewExEvent()));
  EXPECT_EQ(aclrtSynchronizeEvent(NewFlagEvent()), 0);
  EXPECT_EQ(aclrtQueryEvent(NewExEvent(), &status), 207000);
  status = ACL_EVENT_STATUS_RESERVED;
  EXPECT_EQ(aclrtQueryEvent(NewPlainEvent(), &status), 0);
  EXPECT_EQ(status, ACL_EVENT_STATUS_COMPLETE);
}

TEST(Events, AFlagEventIsALevelThatAWaitMayPrecede) {
  aclrtEvent event = NewFlagEvent();
  aclrtStream waiter = NewStream();
  for (int round = 0; round < 3; ++round) {
    aclrtEventWaitStatus status{};
    aclrtStreamWaitEvent(waiter, event);
    EXPECT_TRUE(IsHeldUp(waiter));
    aclrtQueryEventWaitStatus(event, &status);
    EXPECT_EQ(status, ACL_EVENT_WAIT_STATUS_NOT_READY);
    aclrtRecordEvent(event, nullptr);
    aclrtStreamWaitEvent(waiter, event);
    EXPECT_EQ(aclrtSynchronizeStream(waiter), 0);
    aclrtQueryEventWaitStatus(event, &status);
    EXPECT_EQ(status, ACL_EVENT_WAIT_STATUS_COMPLETE);
    EXPECT_TRUE(HasHappened(event));
    EXPECT_EQ(aclrtResetEvent(event, waiter), 0);
    aclrtSynchronizeStream(waiter);
    EXPECT_FALSE(HasHappened(event));
  }
}

TEST(Events, AWaitIsForTheRecordBeforeIt) {
  aclrtEvent event = NewExEvent();
  aclrtStream late = NewStream();
  aclrtStream waiter = NewStream();
  aclrtRecordEvent(event, nullptr);
  aclrtStreamWaitEvent(waiter, event);
  const Gate gate(late);
  aclrtRecordEvent(event, late);
  EXPECT_EQ(aclrtSynchronizeStream(waiter), 0);
  EXPECT_FALSE(HasHappened(event));
}

TEST(Events, FlagsAndMisuse) {
  aclrtEvent event = nullptr;
  aclrtEventWaitStatus waits{};
  for (const uint32_t flag : {0x0, 0x11, 0x30, 0x40})
    EXPECT_EQ(aclrtCreateEventWithFlag(&event, flag), 107000);
  for (const uint32_t flag : {0x0, 0x10, 0x20, 0x41})
    EXPECT_EQ(aclrtCreateEventExWithFlag(&event, flag), 107000);
  EXPECT_EQ(aclrtRecordEvent(NewFlagEvent(ACL_EVENT_DEVICE_USE_ONLY), nullptr), 107000);
  EXPECT_EQ(aclrtSynchronizeEvent(NewFlagEvent(ACL_EVENT_EXTERNAL)), 207000);
  EXPECT_EQ(aclrtResetEvent(NewExEvent(), nullptr), 207000);
  EXPECT_EQ(aclrtResetEvent(NewFlagEvent(ACL_EVENT_TIME_LINE), nullptr), 207000);
  EXPECT_EQ(aclrtQueryEventWaitStatus(NewExEvent(), &waits), 207000);
  EXPECT_EQ(aclrtSynchronizeEventWithTimeout(NewExEvent(), 0), 107000);
  EXPECT_EQ(aclrtRecordEvent(nullptr, nullptr), 100000);
  EXPECT_EQ(aclrtRecordEvent(NewStream(), nullptr), 107017);
}

TEST(Events, ElapsedTime) {
  aclrtEvent start = NewPlainEvent();
  aclrtEvent end = NewPlainEvent();
  float ms = 0;
  aclrtRecordEvent(start, nullptr);
  EXPECT_EQ(aclrtEventElapsedTime(&ms, start, end), 507000);
  Gate gate(nullptr);
  aclrtRecordEvent(end, nullptr);
  EXPECT_EQ(aclrtEventElapsedTime(&ms, start, end), 107006);
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  gate.Open();
  std::thread([&] { EXPECT_EQ(aclrtSynchronizeEvent(end), 0); }).join();
  EXPECT_EQ(aclrtEventElapsedTime(&ms, start, end), 0);
  EXPECT_GE(ms, 10);
  EXPECT_EQ(aclrtEventElapsedTime(&ms, end, start), 0);
  EXPECT_LE(ms, -10);
}

TEST(Events, Timestamps) {
  aclrtEvent first = NewPlainEvent();
  aclrtEvent second = NewExEvent();
  uint64_t early = 0;
  uint64_t late = 0;
  float ms = 0;
  EXPECT_EQ(aclrtEventGetTimestamp(first, &early), 507000);
  aclrtRecordEvent(first, nullptr);
  Gate gate(nullptr);
  aclrtRecordEvent(second, nullptr);
  EXPECT_EQ(aclrtEventGetTimestamp(second, &late), 107006);
  EXPECT_TRUE(IsHeldUp(nullptr));
  gate.Open();
  aclrtSynchronizeEvent(second);
  EXPECT_EQ(aclrtEventGetTimestamp(first, &early) + aclrtEventGetTimestamp(second, &late) +
                aclrtEventElapsedTime(&ms, first, second),
            0);
  EXPECT_NEAR(static_cast<double>(late - early), 1000.0 * ms, 2);
  EXPECT_EQ(aclrtEventGetTimestamp(NewFlagEvent(ACL_EVENT_EXTERNAL), &late), 207000);
  EXPECT_EQ(aclrtEventGetTimestamp(NewExEvent(ACL_EVENT_IPC), &late), 207000);
  EXPECT_EQ(aclrtEventGetTimestamp(first, nullptr), 100000);
}

TEST(Events, AnExternalEventIsALevel) {
  aclrtEvent event = NewFlagEvent(ACL_EVENT_EXTERNAL);
  aclrtStream waiter = NewStream();
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(aclrtStreamWaitEvent(waiter, event) + aclrtResetEvent(event, waiter), 0);
    EXPECT_TRUE(IsHeldUp(waiter));
    EXPECT_EQ(aclrtRecordEvent(event, nullptr) + aclrtSynchronizeStream(waiter), 0);
  }
}

TEST(Events, AWaitWithATimeoutPassesOrFailsTheStream) {
  aclrtEvent event = NewExEvent();
  aclrtStream waiter = NewStream();
  Gate gate(nullptr);
  EXPECT_EQ(aclrtRecordEventWithFlag(event, nullptr, ACL_EVENT_RECORD_DEFAULT), 0);
  EXPECT_EQ(aclrtStreamWaitEventWithFlag(waiter, event, 1, ACL_EVENT_WAIT_DEFAULT), 0);
  EXPECT_EQ(aclrtSynchronizeStream(waiter), 107019);
  EXPECT_THAT(Messages(), testing::HasSubstr("aclrtStreamWaitEventWithFlag failed: its timeout of 1 s"));
  EXPECT_EQ(aclrtStreamWaitEventWithFlag(waiter, event, 1000, ACL_EVENT_WAIT_DEFAULT), 0);
  EXPECT_TRUE(IsHeldUp(waiter));
  gate.Open();
  EXPECT_EQ(aclrtSynchronizeStream(waiter), 0);
}

TEST(Events, DiscardedWorkLeavesNobodyWaiting) {
  aclrtEvent never = NewFlagEvent();
  aclrtEvent after = NewExEvent();
  aclrtStream stuck = NewStream();
  aclrtStreamWaitEvent(stuck, never);
  aclrtRecordEvent(after, stuck);
  aclrtStreamWaitEvent(nullptr, after);
  EXPECT_EQ(aclrtDestroyStreamForce(stuck), 0);
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), 0);
}

TEST(Events, AChainThroughAThousandStreams) {
  const Storage cells(1001);
  auto* cell = static_cast<uint8_t*>(cells.device);
  aclrtEvent event = NewExEvent();
  Gate gate(nullptr);
  aclrtMemsetAsync(cell, 1, 42, 1, nullptr);
  aclrtRecordEvent(event, nullptr);
  for (int i = 0; i < 1000; ++i) {
    aclrtStream stream = NewStream();
    aclrtStreamWaitEvent(stream, event);
    aclrtMemcpyAsync(cell + i + 1, 1, cell + i, 1, ACL_MEMCPY_DEVICE_TO_DEVICE, stream);
    aclrtRecordEvent(event, stream);
  }
  gate.Open();
  EXPECT_EQ(aclrtSynchronizeEvent(event), 0);
  EXPECT_EQ(cells.Download(), Bytes(1001, 42));
}

}  // namespace
}  // namespace foothill::test
