// A machine's pace is the time that ahc-chunk takes there for a fixed piece of work. Another machine scales a job's
// speed by its own pace over ours.
#pragma once

namespace ahc {

// Measures ours with `jobs` cores busy, and stores it: every later batch then has the same reference.
double measure_own_pace(int jobs);

// The stored one, if it is of this build of ahc-chunk.
double own_pace(int jobs);

}  // namespace ahc
