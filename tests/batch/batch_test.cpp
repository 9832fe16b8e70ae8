#include "batch/batch.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>

#include "support/files.hpp"

namespace ahc {
namespace {

// Gives one answer to every task, without a process, and breaks down after so many tasks.
class CannedPool final : public Pool {
 public:
  CannedPool(std::string answer, int lifetime) : answer_(std::move(answer)), lifetime_(lifetime) {}

  void run(std::span<const Entrant> /*entrants*/, std::span<const Task> tasks, const Feed& feed) override {
    for (const Task& task : tasks) {
      if (lifetime_-- == 0) throw std::runtime_error("broken");
      if (!feed.deliver(task, feed.input_of(task), {{}, answer_})) return;
    }
  }

  int capacity() const override { return 1; }

 private:
  std::string answer_;
  int lifetime_;
};

PoolMaker canned(const char* answer, int lifetime = 1000) {
  return [=](const PoolNeeds&) { return std::make_unique<CannedPool>(answer, lifetime); };
}

class Batch : public testing::Test {
 protected:
  ScratchFolder folder;
  Workspace workspace{folder.path()};
  BatchRequest request{.solving = {.problem = {"tiles", {{"n", "4"}}}, .solvers = {{.command = "true"}}},
                       .cases = {.seeds = "0-4"},
                       .make_pool = canned("\n")};
};

TEST_F(Batch, IsComparedWithTheRunBefore) {
  request.labels.name = "first";
  EXPECT_FALSE(run_batch(workspace, request).with_previous);
  request.labels.name = "second";
  const BatchOutcome second = run_batch(workspace, request);
  EXPECT_TRUE(second.is_whole && !second.has_failures);
  EXPECT_EQ(second.with_previous.value().runs().front().run.name, "first");
  EXPECT_EQ(second.with_previous->baseline(0).gain_of(second.board.runs().front().sheet).ties, 5U);
}

TEST_F(Batch, KeepsWhatWasFinishedAndResumesTheRest) {
  request.make_pool = canned("\n", 2);
  EXPECT_THROW(run_batch(workspace, request), std::runtime_error);
  const BatchOutcome resumed = resume_batch(workspace, {.runs = {"last"}, .make_pool = canned("wrong\n", 3)});
  EXPECT_TRUE(resumed.is_whole);
  EXPECT_EQ(resumed.board.summary(0).failures, 3U);
}

TEST_F(Batch, CanStopAtTheFirstFailure) {
  request.make_pool = canned("wrong\n");
  request.fails_fast = true;
  const BatchOutcome outcome = run_batch(workspace, request);
  EXPECT_TRUE(outcome.has_failures && !outcome.is_whole);
  EXPECT_EQ(outcome.board.summary(0).cases, 1U);
}

}  // namespace
}  // namespace ahc
