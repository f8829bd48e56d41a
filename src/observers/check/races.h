// Compares new work with the histories of its blocks, and words what that finds. It needs the checker's lock.
#pragma once

#include "observers/check/timeline.h"
#include "observers/check/work.h"

namespace foothill::check {

// What is over before work with this clock starts. That of the host's own work is null.
Progress ProgressOf(const runtime::VectorClock* clock, Timeline::Certainty certainty);

// `remedy` ends the text.
Finding Race(const Work& work, const Use& use, const History::Entry& other, const char* remedy);
std::optional<Finding> FindRace(const Work& work, const runtime::VectorClock* clock);

// What the stream has yet to write may never be written. The second warns of a read of that.
void NoteDroppedWrites(int64_t stream);
void CheckDroppedWrites(const Work& work, const Use& use);

}  // namespace foothill::check
