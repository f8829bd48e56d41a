// Happens-before. It follows the calls, never the clock on the wall, so a program gets the same report each
// time.
#pragma once

#include "check/work.h"
#include "runtime/capture.h"

namespace foothill::check {

// Streams go by their numbers.

// Each of these refuses work that races with other work.
void CheckOnHost(const Work& work);
void CheckOnStream(int64_t stream, std::shared_ptr<const Work> work);
// The note of each job is its Work.
void CheckReplay(int64_t stream, std::shared_ptr<const runtime::Graph> graph);

// Reports the races between the branches of a graph.
void CheckBranches(const runtime::Graph& graph);

// The mark stands for all that is queued on the stream now.
void NoteMark(int64_t stream, runtime::Signal& mark);
void NoteWait(int64_t stream, runtime::Signal& mark);
// Such a function may tell any thread that the work before it is over, in a way that we cannot see.
void NoteHostFunction(int64_t stream);
// Some thread has learnt that the mark is reached. It may tell the others, so that counts for all of them.
void NoteReached(runtime::Signal& mark);
void NoteStreamEnded(int64_t stream);

}  // namespace foothill::check
