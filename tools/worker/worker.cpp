#include "worker/worker.hpp"

#include "support/json.hpp"
#include "worker/job_json.hpp"

namespace ahc {

std::string Attempt::abridged_errors() const {
  if (errors.size() <= 2 * kErrorsEndKept) return errors;
  return errors.substr(0, kErrorsEndKept) + gap_in_errors(outcome.errors_bytes - 2 * kErrorsEndKept) +
         errors.substr(errors.size() - kErrorsEndKept);
}

Worker::Worker(const fs::path& scratch_parent, fs::path program)
    : scratch_parent_(fs::absolute(scratch_parent)), program_(std::move(program)) {}

Attempt Worker::attempt(Job job, std::string_view input) {
  try {
    job.input_file = folder() / "input";
    job.answer_file = folder() / "answer";
    job.errors_file = folder() / "errors";
    job.tester_log_file = folder() / "tester-log";
    write_file(job.input_file, input);
    process_->write(nlohmann::json(job).dump() + "\n");
    Attempt attempt{nlohmann::json::parse(read_reply()).get<Outcome>()};
    if (attempt.outcome.ending == Ending::kFault) return attempt;
    attempt.answer = read_file(job.answer_file, kLargestAnswer).content;
    attempt.errors = read_file(job.errors_file).content;
    if (!job.tester.empty()) attempt.tester_log = read_file(job.tester_log_file).content;
    return attempt;
  } catch (const std::exception& error) {
    return {{.ending = Ending::kFault, .fault = error.what()}};
  }
}

const fs::path& Worker::folder() {
  if (!process_) {
    process_.emplace(Command{{program_, scratch_parent_}}, ErrorStream::kOurs, Process::Group::kOwn);
    folder_ = scratch_parent_ / read_reply();
  }
  return folder_;
}

std::string Worker::read_reply() {
  if (auto line = process_->read_line()) return *std::move(line);
  const int status = process_->wait();
  stop();
  throw std::runtime_error("the worker died with status " + std::to_string(status));
}

void Worker::stop() {
  process_.reset();
  std::error_code ignored;
  fs::remove_all(std::exchange(folder_, {}), ignored);  // a process that was killed could not
}

}  // namespace ahc
